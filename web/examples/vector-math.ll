; Title: Vector arithmetic
; Group: Vectors
; Pass: scalarizer
; About: Each float4 operation becomes four

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   Buffer<float4> In : register(t0);
;   RWBuffer<float4> Out : register(u0);
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     float4 v = In[i];
;     Out[i] = v * v + v;
;   }
define void @main() #0 {
entry:
  %in = call target("dx.TypedBuffer", <4 x float>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 0, 0, 0) %in, i32 %i)
  %v = load <4 x float>, ptr %src
  %sq = fmul <4 x float> %v, %v
  %sum = fadd <4 x float> %sq, %v
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %out, i32 %i)
  store <4 x float> %sum, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
