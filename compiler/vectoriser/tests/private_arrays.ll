; RUN: private-arrays

; CHECK: %even = alloca [128 x i8], {{.*}} [[FOUR:![0-9]+]]
; CHECK: %mixed = alloca [128 x i8], {{.*}} [[WHOLE:![0-9]+]]
; CHECK-NOT: call void @llvm.memset
; CHECK: getelementptr [32 x i8], ptr %even, i64 %i
; CHECK: getelementptr i32, ptr %mixed, i64 %i
; CHECK: [[FOUR]] = !{i64 4}
; CHECK: [[WHOLE]] = !{i64 16}
define i8 @f(i64 %i) {
  %even = alloca [4 x i32], align 4
  %mixed = alloca [4 x i32], align 4
  call void @llvm.memset.p0.i64(ptr align 4 %even, i8 0, i64 16, i1 false)
  %p = getelementptr i32, ptr %even, i64 %i
  %v = load i32, ptr %p
  %q = getelementptr i32, ptr %mixed, i64 %i
  store i32 %v, ptr %q
  %byte = load i8, ptr %mixed
  ret i8 %byte
}
