; Title: Sampling a texture
; Group: Resources
; Pass: dxil-op-lower
; About: A texture, a sampler and their handles

target triple = "dxil-pc-shadermodel6.6-compute"

@Map.str = private constant [4 x i8] c"Map\00"
@Linear.str = private constant [7 x i8] c"Linear\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   Texture2D<float4> Map;
;   SamplerState Linear;
;   RWBuffer<float4> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     float2 uv = float2(i / 64.0, 0.5);
;     Out[i] = Map.SampleLevel(Linear, uv, 0);
;   }
define void @main() #0 {
entry:
  %map = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Map.str)
  %linear = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Linear.str)
  %out = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %x = uitofp i32 %i to float
  %u = fmul float %x, 1.562500e-02
  %uv = insertelement <2 x float> <float poison, float 0.5>, float %u, i32 0
  %texel = call <4 x float> @llvm.dx.resource.samplelevel(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %map, target("dx.Sampler", 0) %linear, <2 x float> %uv, float 0.0, <2 x i32> zeroinitializer)
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %out, i32 %i)
  store <4 x float> %texel, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
