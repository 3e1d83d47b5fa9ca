; RUN: addresses

; CHECK-LABEL: @in_bounds
; CHECK: [[BASE:%.*]] = getelementptr [4 x i8], ptr %a, i32 %i
; CHECK-NEXT: getelementptr i8, ptr [[BASE]], i64 -4
define ptr @in_bounds(ptr %a, i32 %i) {
  %j = add i32 %i, -1
  %k = zext i32 %j to i64
  %p = getelementptr inbounds float, ptr %a, i64 %k
  ret ptr %p
}

; CHECK-LABEL: @anywhere
; CHECK: getelementptr [4 x i8], ptr %a, i64 %k
define ptr @anywhere(ptr %a, i32 %i) {
  %j = add i32 %i, -1
  %k = zext i32 %j to i64
  %p = getelementptr float, ptr %a, i64 %k
  ret ptr %p
}
