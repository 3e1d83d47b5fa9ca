; RUN: records

; CHECK-LABEL: @pair
; CHECK: load i64
; CHECK-NOT: load
; CHECK: store i64
; CHECK-NOT: store
define void @pair(i32 %x, i32 %y, ptr %a) {
  %p = getelementptr [2 x float], ptr %a, i32 %x
  %q = getelementptr i8, ptr %p, i64 4
  %u = load float, ptr %p
  %v = load float, ptr %q
  store float %v, ptr %p
  store float %u, ptr %q
  ret void
}

; A stencil's loads are consecutive across items already.
; CHECK-LABEL: @stencil
; CHECK-COUNT-2: load float
define void @stencil(i32 %x, i32 %y, ptr %a) {
  %p = getelementptr float, ptr %a, i32 %x
  %q = getelementptr i8, ptr %p, i64 4
  %u = load float, ptr %p
  %v = load float, ptr %q
  ret void
}

; CHECK-LABEL: @overwritten
; CHECK-COUNT-2: load float
define void @overwritten(i32 %x, i32 %y, ptr %a, ptr %b) {
  %p = getelementptr [2 x float], ptr %a, i32 %x
  %q = getelementptr i8, ptr %p, i64 4
  %u = load float, ptr %p
  store float %u, ptr %b
  %v = load float, ptr %q
  ret void
}
