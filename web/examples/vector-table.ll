; Title: A table of vectors
; Group: Vectors
; Pass: dxil-data-scalarization
; About: Vectors in memory become arrays

target triple = "dxil-pc-shadermodel6.6-compute"

@corners = internal constant [4 x <2 x i32>] [<2 x i32> zeroinitializer, <2 x i32> <i32 8, i32 0>, <2 x i32> <i32 0, i32 8>, <2 x i32> <i32 8, i32 8>], align 8
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   RWStructuredBuffer<uint2> Out;
;   static const uint2 corners[4] = {
;     {0, 0}, {8, 0}, {0, 8}, {8, 8}};
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = corners[i & 3];
;   }
define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %which = and i32 %i, 3
  %entry.ptr = getelementptr inbounds [4 x <2 x i32>], ptr @corners, i32 0, i32 %which
  %corner = load <2 x i32>, ptr %entry.ptr, align 8
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x i32>, 1, 0) %out, i32 %i)
  store <2 x i32> %corner, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
