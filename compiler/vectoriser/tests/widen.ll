; RUN: widen -cpu -rows=2

; The two rows share what does not depend on y.
; CHECK-LABEL: @rows.wide
; CHECK: load <8 x float>
; CHECK-NOT: load <8 x float>
; CHECK-COUNT-2: load float
; CHECK-COUNT-2: fmul <8 x float>
; CHECK-COUNT-2: store <8 x float>
define void @rows(i32 %x, i32 %y, ptr addrspace(1) %a) {
  %p = getelementptr float, ptr addrspace(1) %a, i32 %x
  %u = load float, ptr addrspace(1) %p
  %q = getelementptr float, ptr addrspace(1) %a, i32 %y
  %v = load float, ptr addrspace(1) %q
  %product = fmul float %u, %v
  %r = getelementptr [64 x float], ptr addrspace(1) %p, i32 %y
  store float %product, ptr addrspace(1) %r
  ret void
}

; CHECK-LABEL: @clamped.wide
; CHECK: usual:
; CHECK: load <8 x i32>
; CHECK: otherwise:
; CHECK: @llvm.masked.gather
; CHECK: @llvm.vector.reduce.add.v16i32
; CHECK-NEXT: atomicrmw add
; CHECK-NOT: atomicrmw
define void @clamped(i32 %x, i32 %y, ptr addrspace(1) %a, i32 %last) {
  %i = call i32 @llvm.smin.i32(i32 %x, i32 %last)
  %p = getelementptr i32, ptr addrspace(1) %a, i32 %i
  %v = load i32, ptr addrspace(1) %p
  atomicrmw add ptr addrspace(1) %a, i32 %v monotonic
  ret void
}

; Other groups may own the idle lanes' global memory, but not their local memory.
; CHECK-LABEL: @masked.wide
; CHECK: @llvm.masked.store.v8i32.p1
; CHECK: load <8 x i32>, ptr addrspace(3)
; CHECK: store <8 x i32> {{.*}}, ptr addrspace(3)
define void @masked(i32 %x, i32 %y, ptr addrspace(1) %far, ptr addrspace(3) %near) {
  %odd = trunc i32 %x to i1
  br label %then
then:
  call void @smyle.mask(i1 %odd)
  %p = getelementptr i32, ptr addrspace(1) %far, i32 %x
  store i32 1, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(3) %near, i32 %x
  store i32 1, ptr addrspace(3) %q
  ret void
}

declare void @smyle.mask(i1)
