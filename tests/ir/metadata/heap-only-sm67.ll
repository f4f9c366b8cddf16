; A UAV from the heap, with none bound.
; CHECK: dx.op.createHandleFromHeap

target triple = "dxil-pc-shadermodel6.7-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %heaped = call %Words @llvm.dx.resource.handlefromheap(i32 3, i1 false)
  call void @llvm.dx.resource.store.rawbuffer(%Words %heaped, i32 0, i32 0, i32 1)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
