; LLVM: writes a shader that never runs the functions in llvm.global_ctors and llvm.global_dtors
; DIXEL: calls them from the entry point, in the order of their priorities
; CHECK-NOT: global_
; IN: 4
; OUT: 1232 12324 123245

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@digits = internal global i32 0
@llvm.global_ctors = appending global [3 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 200, ptr @two, ptr null }, { i32, ptr, ptr } { i32 200, ptr @three, ptr null },
  { i32, ptr, ptr } { i32 100, ptr @one, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @last, ptr null }, { i32, ptr, ptr } { i32 2, ptr @first, ptr null }]

define void @main() #0 {
  call void @two()
  %digits = load i32, ptr @digits
  call void @out(i32 0, i32 %digits)
  %four = call i32 @in(i32 0)
  %is.zero = icmp eq i32 %four, 0
  br i1 %is.zero, label %early, label %late
early:
  ret void
late:
  ret void
}

define internal i32 @append(i32 %digit) {
  %old = load i32, ptr @digits
  %shifted = mul i32 %old, 10
  %new = add i32 %shifted, %digit
  store i32 %new, ptr @digits
  ret i32 %new
}

define internal void @one() {
  call i32 @append(i32 1)
  ret void
}

define internal void @two() {
  call i32 @append(i32 2)
  ret void
}

define internal void @three() {
  call i32 @append(i32 3)
  ret void
}

define internal void @first() {
  %digits = call i32 @append(i32 4)
  call void @out(i32 1, i32 %digits)
  ret void
}

define internal void @last() {
  %digits = call i32 @append(i32 5)
  call void @out(i32 2, i32 %digits)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
