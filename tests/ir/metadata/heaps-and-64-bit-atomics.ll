; Heap handles have no records. A bound resource's record says that it takes 64-bit atomics.
; CHECK: !{i32 0, i32 7, i32 3, i32 1}
; CHECK: !{i32 0, i64 5503975424, i32 4, ..., i32 11, ...}
; CHECK: !{i32 32}

target triple = "dxil-pc-shadermodel6.6-compute"

%Longs = type target("dx.TypedBuffer", i64, 1, 0, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="32,0,0" {
entry:
  %bound = call %Longs @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %a.at = call ptr @llvm.dx.resource.getpointer(%Longs %bound, i32 0)
  %a = atomicrmw add ptr %a.at, i64 1 monotonic
  %heaped = call %Longs @llvm.dx.resource.handlefromheap(i32 3, i1 false)
  %b.at = call ptr @llvm.dx.resource.getpointer(%Longs %heaped, i32 0)
  %b = atomicrmw umax ptr %b.at, i64 %a monotonic
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
