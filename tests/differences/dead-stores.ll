; LLVM: keeps stores to a local that is never read
; DIXEL: removes them with its own small dse, where later versions of LLVM run their general one
; PASSES: dse
; LIT: dxil-dis/lifetimes.ll
; LIT-FAILS: @test_lifetimes ... getelementptr [2 x i32]
; CHECK: %unread = alloca
; CHECK-NEXT: %read = alloca
; CHECK-NEXT: %watched = alloca
; CHECK-NEXT: call void @llvm.lifetime.start
; CHECK-NEXT: store i32 %x, ptr %read
; CHECK-NEXT: store volatile i32 %x, ptr %watched

define i32 @keep(i32 %x) {
  %unread = alloca [2 x i32]
  %read = alloca i32
  %watched = alloca i32
  call void @llvm.lifetime.start.p0(i64 8, ptr %unread)
  %second = getelementptr [2 x i32], ptr %unread, i32 0, i32 1
  %square = mul i32 %x, %x
  store i32 %square, ptr %second
  store i32 %x, ptr %read
  store volatile i32 %x, ptr %watched
  %result = load i32, ptr %read
  ret i32 %result
}
