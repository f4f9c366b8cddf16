; Title: One of two buffers
; Group: Resources
; Pass: dixel-resolve-handles
; About: A chosen handle becomes a branch

target triple = "dxil-pc-shadermodel6.6-compute"

@Even.str = private constant [5 x i8] c"Even\00"
@Odd.str = private constant [4 x i8] c"Odd\00"

; HLSL:
;   RWStructuredBuffer<uint> Even, Odd;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     RWStructuredBuffer<uint> to = Even;
;     if (i & 1) to = Odd;
;     to[i >> 1] = i;
;   }
define void @main() #0 {
entry:
  %even = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Even.str)
  %odd = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr @Odd.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %bit = and i32 %i, 1
  %is.even = icmp eq i32 %bit, 0
  %to = select i1 %is.even, target("dx.RawBuffer", i32, 1, 0) %even, target("dx.RawBuffer", i32, 1, 0) %odd
  %half = lshr i32 %i, 1
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %to, i32 %half)
  store i32 %i, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
