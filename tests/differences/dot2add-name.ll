; LLVM: names the operation dx.op.dot2AddHalf and emits it before shader model 6.4; the validator refuses both
; DIXEL: names it dx.op.dot2AddHalf.f32, and before 6.4 expands it, so that dxil-op-lower alone refuses it there
; PASSES: dxil-op-lower
; LIT: DirectX/dot2add.ll read:Feature-HLSLLib-dot2add/llc21.dxo
; LIT-FAILS: Dot2AddHalf operation: No valid overloads for DXIL version 1.3
; CHECK: call float @dx.op.dot2AddHalf.f32(i32 162, float %sum, half %a, half %b, half %b, half %a)

target triple = "dxil-pc-shadermodel6.4-library"

define float @f(float %sum, half %a, half %b) {
  %dot = call float @llvm.dx.dot2add(float %sum, half %a, half %b, half %b, half %a)
  ret float %dot
}
