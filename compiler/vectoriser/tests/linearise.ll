; RUN: linearise

; CHECK-LABEL: @divergent
; CHECK: [[ANY:%.*]] = call i1 @smyle.any(i1 %c)
; CHECK: br i1 [[ANY]]
; CHECK-DAG: call void @smyle.mask(i1 %c)
; CHECK-DAG: select i1 %c, i32 %loaded, i32 7
define void @divergent(i32 %x, ptr %p) {
entry:
  %c = icmp ult i32 %x, 5
  br i1 %c, label %then, label %join
then:
  %loaded = load i32, ptr %p
  br label %join
join:
  %v = phi i32 [%loaded, %then], [7, %entry]
  store i32 %v, ptr %p
  ret void
}

; CHECK-LABEL: @uniform
; CHECK-NOT: @smyle.any
; CHECK: br i1 %c
; CHECK-NOT: @smyle.mask(i1 %
define void @uniform(i32 %x, ptr %p, i1 %c) {
  br i1 %c, label %then, label %join
then:
  store i32 %x, ptr %p
  br label %join
join:
  ret void
}

; The counter stays uniform, and each lane keeps the value with which it left.
; CHECK-LABEL: @loop
; CHECK: [[LANES:%.*]] = phi i1 [ true
; CHECK: call void @smyle.mask(i1 [[LANES]])
; CHECK: [[STAY:%.*]] = select i1 [[LANES]], i1 %again, i1 false
; CHECK: select i1 {{%.*}}, i32 %j, i32
; CHECK: [[ANY:%.*]] = call i1 @smyle.any(i1 [[STAY]])
; CHECK: br i1 [[ANY]], label %body
define void @loop(i32 %x, ptr %p) {
entry:
  br label %body
body:
  %i = phi i32 [0, %entry], [%j, %body]
  %j = add i32 %i, 1
  %again = icmp ult i32 %j, %x
  br i1 %again, label %body, label %done
done:
  %last = phi i32 [%j, %body]
  store i32 %last, ptr %p
  ret void
}
