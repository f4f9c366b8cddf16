; An offset that only the run tells stays an error.

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Texture = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)
%Sampler = type target("dx.Sampler", 0)

define void @main() #0 {
  %texture = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %x = call i32 @llvm.dx.thread.id(i32 0)
  %offset = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %a = call <4 x float> @llvm.dx.resource.samplelevel(%Texture %texture, %Sampler %sampler, <2 x float> zeroinitializer, float 0.0, <2 x i32> %offset) ; ERROR: before shader model 6.7 a constant
  %a.x = extractelement <4 x float> %a, i32 0
  %a.bits = bitcast float %a.x to i32
  call void @out(i32 0, i32 %a.bits)
  ret void
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
