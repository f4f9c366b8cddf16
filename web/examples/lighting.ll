; Title: normalize, dot and lerp
; Group: Operations
; Pass: dxil-intrinsic-expansion
; About: Intrinsics that DXIL lacks are spelled out

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<float3> In;
;   RWStructuredBuffer<float> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     float3 n = normalize(In[i]);
;     float d = dot(n, float3(0, 1, 0));
;     Out[i] = lerp(0.25, 1, saturate(d));
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", <3 x float>, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x float>, 0, 0) %in, i32 %i)
  %v = load <3 x float>, ptr %src
  %n = call <3 x float> @llvm.dx.normalize.v3f32(<3 x float> %v)
  %d = call float @llvm.dx.fdot.v3f32(<3 x float> %n, <3 x float> <float 0.0, float 1.0, float 0.0>)
  %facing = call float @llvm.dx.saturate.f32(float %d)
  %light = call float @llvm.dx.lerp.f32(float 0.25, float 1.0, float %facing)
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %light, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
