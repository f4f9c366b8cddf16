; PASSES: dxil-post-optimization-validation
; An array needs all its registers, an unbounded one only its first, and a compute shader sees no stage's own.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %bound = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 2, i32 0, i1 false, ptr null)
  %long = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 3, i32 0, i1 false, ptr null) ; ERROR: UAV register 4 in space 0 does not have a binding in the Root Signature
  %pool = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 5, i32 -1, i32 0, i1 false, ptr null)
  %hidden = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null) ; ERROR: SRV register 0 in space 0 does not have a binding
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1, !2}, i32 2}
!1 = !{!"DescriptorTable", i32 0, !3, !4}
!2 = !{!"RootSRV", i32 5, i32 0, i32 0, i32 0}
!3 = !{!"UAV", i32 4, i32 0, i32 0, i32 -1, i32 0}
!4 = !{!"UAV", i32 1, i32 5, i32 1, i32 -1, i32 0}
