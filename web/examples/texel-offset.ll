; Title: An offset in a variable
; Group: Resources
; Pass: dixel-fold-constants
; About: A texel offset must be a constant

target triple = "dxil-pc-shadermodel6.6-compute"

@Map.str = private constant [4 x i8] c"Map\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   Texture2D<float4> Map;
;   RWBuffer<float4> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     int2 left = int2(-1, 0);
;     Out[i] = Map.Load(int3(i, 0, 0), left);
;   }
define void @main() #0 {
entry:
  %left.addr = alloca <2 x i32>, align 4
  %map = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Map.str)
  %out = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  store <2 x i32> <i32 -1, i32 0>, ptr %left.addr, align 4
  %at = insertelement <2 x i32> zeroinitializer, i32 %i, i32 0
  %left = load <2 x i32>, ptr %left.addr, align 4
  %texel = call <4 x float> @llvm.dx.resource.load.level(target("dx.Texture", <4 x float>, 0, 0, 0, 2) %map, <2 x i32> %at, i32 0, <2 x i32> %left)
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %out, i32 %i)
  store <4 x float> %texel, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
