; RUN: optimism

; CHECK: [[FAILS:%.*]] = xor i1 %inside, true
; CHECK: [[ANY:%.*]] = call i1 @smyle.any(i1 [[FAILS]])
; CHECK: br i1 [[ANY]], label %fallback, label %work
; CHECK: fallback:
; CHECK-NEXT: call void @smyle.fallback()
define void @f(i32 %x, i32 %y, ptr %p) {
  %inside = icmp uge i32 %x, %y
  br i1 %inside, label %work, label %done
work:
  br label %loop
loop:
  %i = phi i32 [0, %work], [%j, %loop]
  %q = getelementptr i32, ptr %p, i32 %i
  store i32 %x, ptr %q
  %j = add i32 %i, 1
  %again = icmp ult i32 %j, 9
  br i1 %again, label %loop, label %done
done:
  ret void
}
