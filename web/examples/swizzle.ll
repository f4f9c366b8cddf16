; Title: Swizzles
; Group: Vectors
; Pass: scalarizer
; About: A shuffle costs no instruction

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<float3> In;
;   RWStructuredBuffer<float3> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     float3 v = In[i];
;     Out[i] = v.zxy * float3(1, 2, 4);
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", <3 x float>, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", <3 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x float>, 0, 0) %in, i32 %i)
  %v = load <3 x float>, ptr %src
  %zxy = shufflevector <3 x float> %v, <3 x float> poison, <3 x i32> <i32 2, i32 0, i32 1>
  %scaled = fmul <3 x float> %zxy, <float 1.0, float 2.0, float 4.0>
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x float>, 1, 0) %out, i32 %i)
  store <3 x float> %scaled, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
