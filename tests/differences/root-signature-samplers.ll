; LLVM: prints a count of 0 for static samplers, and refuses version 1.2 and a plain filter without a comparison
; DIXEL: prints their count, and reads both as Direct3D does
; PASSES: print<dxil-root-signature>
; CHECK: Version: 3
; CHECK: NumStaticSamplers: 1
; CHECK-NEXT: StaticSamplersOffset: 24

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1}, i32 3}
!1 = !{!"StaticSampler", i32 21, i32 1, i32 1, i32 1, float 0.0, i32 1, i32 0, i32 0, float 0.0, float 8.0, i32 0, i32 0, i32 0, i32 2}
