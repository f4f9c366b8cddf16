; Rules that depend on the resource or the shader model.

target triple = "dxil-pc-shadermodel6.5-compute"

define void @main() #0 {
  %input = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %texture = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %sampler = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %shift = insertelement <2 x i32> zeroinitializer, i32 %id, i32 0
  %a = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, <2 x i32> zeroinitializer, i32 0, <2 x i32> %shift) ; ERROR: from -8 to 7
  %x = extractelement <4 x float> %a, i32 0
  %slope = call float @llvm.dx.ddx.fine(float %x) ; ERROR: need shader model 6.6
  %lit = call float @llvm.dx.resource.samplecmplevelzero(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> zeroinitializer, float %slope, <2 x i32> zeroinitializer)
  %plain = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> zeroinitializer, float %slope, <2 x i32> zeroinitializer) ; ERROR: other samples a SamplerState
  %red = extractelement <4 x float> %plain, i32 0
  %sum = fadd float %lit, %red
  %bits = bitcast float %sum to i32
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 0, 0) %input, i32 0, i32 0, i32 %bits) ; ERROR: read-only
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
