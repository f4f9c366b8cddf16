; Only the field that the precise value is read from loses its flags.
; PASSES: dixel-precise
; CHECK: %a = fmul float %x, %x
; CHECK: %b = fmul fast float %x, 3.0
; CHECK: %root = call float @llvm.sqrt.f32(float %read), !dx.precise
define void @f(float %x) {
  %pair = alloca { float, float }
  %exact = alloca float, !dx.precise !0
  %second = getelementptr { float, float }, ptr %pair, i32 0, i32 1
  %a = fmul fast float %x, %x
  %b = fmul fast float %x, 3.0
  store float %a, ptr %pair
  store float %b, ptr %second
  %read = load float, ptr %pair
  %root = call fast float @llvm.sqrt.f32(float %read)
  store float %root, ptr %exact
  ret void
}
!0 = !{i32 1}
