; Neither the sums nor the derivative may leave their branch, or be taken for one another.
; PASSES: gvn,simplifycfg,licm
; CHECK: br i1 %c
; CHECK: %first = call float @llvm.dx.wave.reduce.sum
; CHECK: %second = call float @llvm.dx.wave.reduce.sum
; CHECK: br i1 %d
; CHECK: %slope = call float @llvm.dx.ddx.coarse
define float @f(i1 %c, i1 %d, float %x) {
entry:
  br i1 %c, label %left, label %right
left:
  %first = call float @llvm.dx.wave.reduce.sum.f32(float %x)
  br label %middle
right:
  %second = call float @llvm.dx.wave.reduce.sum.f32(float %x)
  br label %middle
middle:
  %sum = phi float [ %first, %left ], [ %second, %right ]
  br i1 %d, label %derive, label %done
derive:
  %slope = call float @llvm.dx.ddx.coarse.f32(float %sum)
  br label %done
done:
  %result = phi float [ %slope, %derive ], [ %sum, %middle ]
  ret float %result
}
