; RUN: masks -cpu

; CHECK: [[FIRST:%.*]] = sext <8 x i1> %first to <8 x i32>
; CHECK: [[WIDE:%.*]] = phi <8 x i32> [ [[FIRST]], %entry ]
; CHECK-NOT: phi
; CHECK: xor <8 x i32> [[WIDE]]
; CHECK: [[MASK:%.*]] = icmp slt <8 x i32> [[WIDE]], zeroinitializer
; CHECK: select <8 x i1> [[MASK]]
define void @f(<8 x float> %v) {
entry:
  %first = fcmp olt <8 x float> %v, zeroinitializer
  br label %loop
loop:
  %mask = phi <8 x i1> [%first, %entry], [%next, %loop]
  %next = xor <8 x i1> %mask, splat (i1 true)
  %kept = select <8 x i1> %mask, <8 x float> %v, <8 x float> zeroinitializer
  br label %loop
}
