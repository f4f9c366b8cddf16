; Only its definition could be rewritten.

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@text = external global [8 x i8] ; ERROR: the module does not define 'text'

define void @main() #0 {
  %byte = load i8, ptr @text
  %word = zext i8 %byte to i32
  call void @out(i32 0, i32 %word)
  ret void
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
