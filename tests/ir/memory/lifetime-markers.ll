; Markers on a variable that is left alone stay; those on one that is rewritten go.
; PASSES: dixel-legalize-memory
; CHECK-NOT: lifetime.start.p0(i64 4
; CHECK: call void @llvm.lifetime.start.p0(i64 8, ptr %words)
; CHECK-NOT: lifetime.start.p0(i64 4

define i32 @first(i8 %byte) {
  %words = alloca [2 x i32]
  %bytes = alloca [4 x i8]
  call void @llvm.lifetime.start.p0(i64 4, ptr %bytes)
  call void @llvm.lifetime.start.p0(i64 8, ptr %words)
  store i8 %byte, ptr %bytes
  %word = load i32, ptr %words
  ret i32 %word
}
