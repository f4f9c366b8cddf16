; Title: A constant buffer
; Group: Resources
; Pass: dxil-cbuffer-access
; About: Members are read a row at a time

target triple = "dxil-pc-shadermodel6.6-compute"

%__cblayout_Fade = type <{ float, <3 x float>, float }>

@Fade.cb = global target("dx.CBuffer", target("dx.Layout", %__cblayout_Fade, 20, 0, 4, 16)) poison
@gain = external addrspace(2) global float, align 4
@tint = external addrspace(2) global <3 x float>, align 4
@bias = external addrspace(2) global float, align 4
@Fade.str = private constant [5 x i8] c"Fade\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   cbuffer Fade : register(b0) {
;     float gain; float3 tint; float bias;
;   };
;   RWStructuredBuffer<float3> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = tint * (gain + bias);
;   }
define void @main() #0 {
entry:
  %fade = call target("dx.CBuffer", target("dx.Layout", %__cblayout_Fade, 20, 0, 4, 16)) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Fade.str)
  %out = call target("dx.RawBuffer", <3 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  store target("dx.CBuffer", target("dx.Layout", %__cblayout_Fade, 20, 0, 4, 16)) %fade, ptr @Fade.cb, align 4
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %gain = load float, ptr addrspace(2) @gain, align 4
  %tint = load <3 x float>, ptr addrspace(2) @tint, align 4
  %bias = load float, ptr addrspace(2) @bias, align 4
  %level = fadd float %gain, %bias
  %first = insertelement <3 x float> poison, float %level, i32 0
  %all = shufflevector <3 x float> %first, <3 x float> poison, <3 x i32> zeroinitializer
  %colour = fmul <3 x float> %tint, %all
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <3 x float>, 1, 0) %out, i32 %i)
  store <3 x float> %colour, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!hlsl.cbs = !{!1}
!0 = !{i32 1, i32 7}
!1 = !{ptr @Fade.cb, ptr addrspace(2) @gain, ptr addrspace(2) @tint, ptr addrspace(2) @bias}
