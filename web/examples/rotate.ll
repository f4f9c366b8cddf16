; Title: A rotate that -O3 found
; Group: Operations
; Pass: dixel-expand-intrinsics
; About: Generic intrinsics are undone

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<uint> In;
;   RWStructuredBuffer<uint> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     uint x = In[i];
;     uint r = (x << 5) | (x >> 27);
;     Out[i] = r > 100 ? r - 100 : 0;
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %i)
  %x = load i32, ptr %src
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 5)
  %y = call i32 @llvm.usub.sat.i32(i32 %r, i32 100)
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
