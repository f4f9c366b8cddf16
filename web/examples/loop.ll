; Title: A loop with a vector
; Group: Vectors
; Pass: scalarizer
; About: Phis split too. Try the graph

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<uint> In;
;   RWStructuredBuffer<uint2> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     uint2 pair = uint2(0, 1);
;     for (uint n = In[i] & 15; n != 0; n--)
;       pair = pair.yx + uint2(0, pair.y);
;     Out[i] = pair;
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %i)
  %x = load i32, ptr %src
  %count = and i32 %x, 15
  br label %test

test:
  %n = phi i32 [ %count, %entry ], [ %n.next, %body ]
  %pair = phi <2 x i32> [ <i32 0, i32 1>, %entry ], [ %pair.next, %body ]
  %more = icmp ne i32 %n, 0
  br i1 %more, label %body, label %done

body:
  %yx = shufflevector <2 x i32> %pair, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %step = insertelement <2 x i32> %pair, i32 0, i32 0
  %pair.next = add <2 x i32> %yx, %step
  %n.next = add i32 %n, -1
  br label %test

done:
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x i32>, 1, 0) %out, i32 %i)
  store <2 x i32> %pair, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
