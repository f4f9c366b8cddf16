; Without load-store a load stays whole, and a variable lane can be kept too.
; PASSES: scalarizer<no-variable-insert-extract>
; CHECK: %vector = load <2 x float>
; CHECK: %root.i1 = call fast float @llvm.sqrt.f32(float %vector.i1), !fpmath
; CHECK: %root = insertelement <2 x float> %root.upto0, float %root.i1, i64 1
; CHECK-NEXT: %lane = extractelement <2 x float> %root, i32 %i

define float @root_of_lane(ptr %at, i32 %i) {
  %vector = load <2 x float>, ptr %at
  %root = call fast <2 x float> @llvm.sqrt.v2f32(<2 x float> %vector), !fpmath !0
  %lane = extractelement <2 x float> %root, i32 %i
  ret float %lane
}

!0 = !{float 2.5}
