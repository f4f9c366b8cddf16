; PASSES: dixel-expand-intrinsics
; CHECK: call float @llvm.sin.f32

define double @f(double %x) {
  %y = call double @llvm.sin.f64(double %x) ; WARNING: computed with the precision of a float
  ret double %y
}
