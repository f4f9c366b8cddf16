; What a vertex shader may not do, or leave undone.

target triple = "dxil-pc-shadermodel6.0-vertex"

@shared = addrspace(3) global i32 undef

define void @main() "hlsl.shader"="vertex" {
  call void @llvm.dx.store.output.f32(i32 0, i32 0, i8 0, float 1.0)
  call void @llvm.dx.store.output.f32(i32 1, i32 0, i8 0, float 1.0) ; ERROR: no such element
  %count = atomicrmw add ptr addrspace(3) @shared, i32 1 seq_cst ; ERROR: only compute, mesh and amplification
  call void @llvm.dx.group.memory.barrier.with.group.sync() ; ERROR: needs a thread group
  %ordered = call target("dx.TypedBuffer", float, 1, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null) ; ERROR: rasterizer-ordered
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, null, !{!1}}
!1 = !{i32 0, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: not every component
