; Title: Wave operations
; Group: Operations
; Pass: dxil-op-lower
; About: Intrinsics become dx.op calls

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<float> In;
;   RWStructuredBuffer<float> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     float x = abs(In[i]);
;     Out[i] = sqrt(x) / WaveActiveSum(x);
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %in, i32 %i)
  %raw = load float, ptr %src
  %x = call float @llvm.fabs.f32(float %raw)
  %root = call float @llvm.sqrt.f32(float %x)
  %total = call float @llvm.dx.wave.reduce.sum.f32(float %x)
  %share = fdiv float %root, %total
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %share, ptr %dst
  ret void
}

attributes #0 = { convergent "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
