; Title: Byte offsets into float3s
; Group: Memory
; Pass: dxil-flatten-arrays
; About: Offsets in bytes become indices

target triple = "dxil-pc-shadermodel6.6-compute"

@axes = internal constant [2 x <3 x float>] [<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> <float 4.0, float 5.0, float 6.0>], align 16
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   RWStructuredBuffer<float> Out;
;   static const float3 axes[2] = {
;     {1, 2, 3}, {4, 5, 6}};
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = axes[i & 1].y;
;   }
define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %which = and i32 %i, 1
  %bytes = shl nuw nsw i32 %which, 4
  %axis = getelementptr inbounds i8, ptr @axes, i32 %bytes
  %y.ptr = getelementptr inbounds i8, ptr %axis, i32 4
  %y = load float, ptr %y.ptr, align 4
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
