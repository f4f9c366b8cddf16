; PASSES: dxil-post-optimization-validation
; Ranges clash only within one class, one space and one stage.

target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() "hlsl.shader"="pixel" {
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4, !5, !6, !7, !8}, i32 2}
!1 = !{!"DescriptorTable", i32 0, !9}
!2 = !{!"RootUAV", i32 5, i32 900, i32 1, i32 0} ; ERROR: resource UAV (space=1, registers=[900, 900]) overlaps with resource UAV (space=1, registers=[4, 4294967295])
!3 = !{!"RootUAV", i32 0, i32 900, i32 2, i32 0}
!4 = !{!"RootUAV", i32 0, i32 3, i32 1, i32 0}
!5 = !{!"RootSRV", i32 0, i32 900, i32 1, i32 0}
!6 = !{!"RootCBV", i32 1, i32 0, i32 0, i32 0}
!7 = !{!"RootCBV", i32 5, i32 0, i32 0, i32 0}
!8 = !{!"RootConstants", i32 5, i32 0, i32 0, i32 4} ; ERROR: resource CBV (space=0, registers=[0, 0]) overlaps
!9 = !{!"UAV", i32 -1, i32 4, i32 1, i32 -1, i32 0}
