; PASSES: instcombine,reassociate
; CHECK: %zero = fmul float %x, 0.000000e+00
; CHECK-NEXT: %third = fdiv float %x, 3.000000e+00
; CHECK-NEXT: %first = fadd float %x, 1.000000e+00
; CHECK-NEXT: %second = fadd fast float %first, 2.000000e+00
; CHECK-NEXT: %quarter = fmul float %x, 2.500000e-01
; CHECK-NEXT: %nan = call i1 @llvm.dx.isnan
declare void @use(float, float, float, float, i1)
define void @f(float %x) {
  %zero = fmul float %x, 0.0
  %third = fdiv float %x, 3.0
  %first = fadd float %x, 1.0
  %second = fadd fast float %first, 2.0
  %quarter = fdiv float %x, 4.0
  %nan = call i1 @llvm.dx.isnan.f32(float %x)
  call void @use(float %zero, float %third, float %second, float %quarter, i1 %nan)
  ret void
}
