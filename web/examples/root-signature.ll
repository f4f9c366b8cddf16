; Title: A root signature
; Group: Whole modules
; Pass: dxil-prepare
; About: Metadata becomes the RTS0 part

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<uint> In;
;   RWStructuredBuffer<uint> Out;
;   [RootSignature(
;     "SRV(t0), DescriptorTable(UAV(u0))")]
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = In[i] * 2;
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %i)
  %x = load i32, ptr %src
  %y = shl i32 %x, 1
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!dx.rootsignatures = !{!1}
!0 = !{i32 1, i32 7}
!1 = !{ptr @main, !2, i32 2}
!2 = !{!3, !4}
!3 = !{!"RootSRV", i32 0, i32 0, i32 0, i32 4}
!4 = !{!"DescriptorTable", i32 0, !5}
!5 = !{!"UAV", i32 1, i32 0, i32 0, i32 -1, i32 2}
