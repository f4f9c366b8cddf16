; An optimizer merged the samples of two branches.
; CHECK: sampleLevel...i32 1, i32 0, i32 undef
; CHECK: sampleLevel...i32 -1, i32 0, i32 undef
; CHECK: icmp eq i32 %x, -1
; CHECK: select

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Texture = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)
%Sampler = type target("dx.Sampler", 0)

define void @main() #0 {
entry:
  %texture = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %side = call i32 @llvm.dx.thread.id(i32 0)
  %is.left = icmp ult i32 %side, 4
  br i1 %is.left, label %left, label %both
left:
  br label %both
both:
  %x = phi i32 [ -1, %left ], [ 1, %entry ]
  %offset = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %a = call <4 x float> @llvm.dx.resource.samplelevel(%Texture %texture, %Sampler %sampler, <2 x float> zeroinitializer, float 0.0, <2 x i32> %offset)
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
