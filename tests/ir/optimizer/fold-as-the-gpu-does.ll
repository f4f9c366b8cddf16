; PASSES: instsimplify
; CHECK: call void @use(i32 2, float 2.000000e+00, i32 -1, i32 0, i32 31)
declare void @use(i32, float, i32, i32, i32)
define void @f() {
  %masked = shl i32 1, 33
  %even = call float @llvm.roundeven.f32(float 2.5)
  %by.zero = udiv i32 7, 0
  %clamped = fptoui float -3.0 to i32
  %from.top = call i32 @llvm.dx.firstbituhigh.i32(i32 1)
  call void @use(i32 %masked, float %even, i32 %by.zero, i32 %clamped, i32 %from.top)
  ret void
}
