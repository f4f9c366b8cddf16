; Unused coordinates and offsets are undef, and no vector is left.
; CHECK: @dx.op.getDimensions(i32 72, ..., i32 1)
; CHECK-NEXT: extractvalue %dx.types.Dimensions ..., 3
; CHECK: @dx.op.sampleLevel.f32(i32 62, ..., float 5.000000e-01, float 2.500000e-01, float undef, float undef, i32 -1, i32 1, i32 undef, float %level)
; CHECK: @dx.op.textureGather.f32(i32 73, ..., float undef, i32 undef, i32 undef, i32 2)
; CHECK: @dx.op.textureLoad.f32(i32 66, ..., i32 undef, i32 3, i32 4, i32 undef, i32 undef, i32 undef, i32 undef)
; CHECK: @dx.op.textureStore.f32(i32 67, ..., i32 3, i32 4, i32 undef, ..., i8 15)
; CHECK-NOT: insertelement

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %flat = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %cube = call target("dx.Texture", <4 x float>, 0, 0, 0, 5) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %sampler = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call target("dx.Texture", <4 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %sizes = call <3 x i32> @llvm.dx.resource.getdimensions.levels.xy(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, i32 1)
  %levels = extractelement <3 x i32> %sizes, i32 2
  %level = uitofp i32 %levels to float
  %a = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %flat, target("dx.Sampler", 0) %sampler, <2 x float> <float 0.5, float 0.25>, float %level, <2 x i32> <i32 -1, i32 1>)
  %toward = shufflevector <4 x float> %a, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %b = call <4 x float> @llvm.dx.resource.gather(target("dx.Texture", <4 x float>, 0, 0, 0, 5) %cube, target("dx.Sampler", 0) %sampler, <3 x float> %toward, i32 2, <3 x i32> zeroinitializer)
  %c = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 1, 0, 0, 2) %out, <2 x i32> <i32 3, i32 4>, i32 0, <2 x i32> zeroinitializer)
  %sum = fadd <4 x float> %b, %c
  call void @llvm.dx.resource.store.texture(target("dx.Texture", <4 x float>, 1, 0, 0, 2) %out, <2 x i32> <i32 3, i32 4>, <4 x float> %sum)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
