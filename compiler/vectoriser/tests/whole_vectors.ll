; RUN: whole-vectors -cpu

; Two items' vectors lie side by side, and a shared component comes straight from memory.
; CHECK-LABEL: @scale.wide
; CHECK: load <8 x float>
; CHECK: load float
; CHECK: fmul <8 x float>
; CHECK: shufflevector {{.*}} <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
; CHECK: store <8 x float>
define void @scale(i32 %x, i32 %y, ptr addrspace(1) %a, ptr addrspace(1) %factors) {
  %p = getelementptr <4 x float>, ptr addrspace(1) %a, i32 %x
  %v = load <4 x float>, ptr addrspace(1) %p
  %f = load <4 x float>, ptr addrspace(1) %factors
  %third = shufflevector <4 x float> %f, <4 x float> poison, <4 x i32> splat (i32 2)
  %scaled = fmul <4 x float> %v, %third
  %swapped = shufflevector <4 x float> %scaled, <4 x float> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  store <4 x float> %swapped, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @apart.wide
; CHECK-COUNT-2: load <4 x i32>
; CHECK: add <8 x i32>
; CHECK: shufflevector <8 x i32> {{.*}} <i32 3, i32 7>
; CHECK: store <2 x i32>
define void @apart(i32 %x, i32 %y, ptr addrspace(1) %a, ptr addrspace(1) %out) {
  %p = getelementptr [9 x <4 x i32>], ptr addrspace(1) %a, i32 %x
  %v = load <4 x i32>, ptr addrspace(1) %p
  %twice = add <4 x i32> %v, %v
  %last = extractelement <4 x i32> %twice, i32 3
  %q = getelementptr i32, ptr addrspace(1) %out, i32 %x
  store i32 %last, ptr addrspace(1) %q
  ret void
}
