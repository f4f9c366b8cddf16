; LLVM: keeps a function of the module's own whose name starts with dx.op., which the validator takes for an operation
; DIXEL: renames it, or refuses it if it is exported
; CHECK: @_dx.op.unary.i32(i32 13
; IN: 3
; OUT: 16

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define internal i32 @dx.op.unary.i32(i32 %a, i32 %b) noinline {
  %sum = add i32 %a, %b
  ret i32 %sum
}

define void @main() #0 {
  %x = call i32 @in(i32 0)
  %sum = call i32 @dx.op.unary.i32(i32 13, i32 %x)
  call void @out(i32 0, i32 %sum)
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
