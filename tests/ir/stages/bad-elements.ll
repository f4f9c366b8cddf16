; Each element that breaks a rule is named.

target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() "hlsl.shader"="pixel" {
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4, !5}, !{!6, !7, !8}}
!1 = !{i32 0, !"UV", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 1, !"uv", i32 9, i32 0, !{i32 1}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: overlaps
!3 = !{i32 2, !"ID", i32 5, i32 0, !{i32 0}, i32 2, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: cannot be interpolated
!4 = !{i32 3, !"SV_Position", i32 9, i32 3, !{i32 0}, i32 0, i32 1, i8 3, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: float4
!5 = !{i32 4, !"SV_ShadingRate", i32 5, i32 29, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: shader model 6.4
!6 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 8}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: index above 7
!7 = !{i32 1, !"COLOR", i32 9, i32 0, !{i32 0}, i32 0, i32 1, i8 4, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: not valid as a pixel shader output
!8 = !{i32 2, !"SV_Depth", i32 5, i32 17, !{i32 0}, i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0} ; ERROR: type float
