; PASSES: dxil-prepare
; CHECK: define i32 @f(i32 signext %x) #0 {
; CHECK: %y = add i32 %x, 1, !dx.precise
; CHECK: br label %loop
; CHECK-NOT: llvm.loop
; CHECK: attributes #0 = { nounwind "fp32-denorm-mode"="ftz" }
; CHECK-NOT: dx.rootsignatures
; CHECK: !{i32 2, !"frame-pointer", i32 2}

target triple = "dxil-pc-shadermodel6.3-library"

define noundef i32 @f(i32 noundef signext %x) mustprogress nounwind "fp32-denorm-mode"="ftz" "unknown" {
  %y = add i32 %x, 1, !dx.precise !0
  br label %loop
loop:
  br label %loop, !llvm.loop !1
}

!llvm.module.flags = !{!2}
!dx.rootsignatures = !{}

!0 = !{i32 1}
!1 = distinct !{!1}
!2 = !{i32 7, !"frame-pointer", i32 2}
