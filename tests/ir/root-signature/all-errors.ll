; PASSES: dxil-post-optimization-validation
; Every wrong element is reported, each on its own line.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4, !5}, i32 2}
!1 = !{!"RootFlags", i32 4096} ; ERROR: Invalid value for RootFlags: 4096
!2 = !{!"RootBuffer", i32 0} ; ERROR: Invalid Root Signature Element: RootBuffer
!3 = !{!"RootCBV", i32 8, i32 0, i32 0, i32 0} ; ERROR: Invalid value for ShaderVisibility: 8
!4 = !{!"DescriptorTable", i32 0, !6, !7}
!5 = !{!"StaticSampler", i32 149, i32 1, i32 1, i32 1, float 0.0, i32 1, i32 0, i32 0, float 0.0, float 8.0, i32 0, i32 0, i32 0} ; ERROR: Invalid value for ComparisonFunc: 0
!6 = !{!"SRV", i32 1, float 1.0, i32 0, i32 -1, i32 0} ; ERROR: Invalid value for BaseShaderRegister
!7 = !{!"UAV", i32 1, i32 0, i32 0, i32 -1, i32 9} ; ERROR: Invalid value for DescriptorFlag: 9
