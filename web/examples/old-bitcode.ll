; Title: Back to LLVM 3.7
; Group: Operations
; Pass: dxil-legalize
; About: fneg and freeze are too new for DXIL

target triple = "dxil-pc-shadermodel6.6-compute"

@steps = internal constant [2 x float] [float 0.5, float 2.0], align 4
@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<float> In;
;   RWStructuredBuffer<float> Out;
;   static const float steps[2] = {0.5, 2};
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = -In[i] * steps[i & 1];
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %in, i32 %i)
  %x = load float, ptr %src
  %negated = fneg float %x
  %bit = and i32 %i, 1
  %which = freeze i32 %bit
  %step.ptr = getelementptr inbounds [2 x float], ptr @steps, i32 0, i32 %which
  %step = load float, ptr %step.ptr, align 4, !noundef !1
  %y = fmul float %negated, %step
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %y, ptr %dst
  ret void
}

attributes #0 = { mustprogress nofree nounwind willreturn "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!1 = !{}
