; LLVM: joins the second result of a call such as uadd.with.overflow into a vector, only to split it again
; DIXEL: uses its lanes directly, as later versions of LLVM do
; PASSES: scalarizer,dxil-op-lower
; LIT: DirectX/UAddc.ll
; LIT-FAILS: [[CARRY_UPTO0:
; CHECK: call %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32 44, i32 %a.i1, i32 %b.i1)
; CHECK-NOT: insertelement
; CHECK: zext i1 %carry.elem1

target triple = "dxil-pc-shadermodel6.3-library"

define i32 @second_carry(<2 x i32> %a, <2 x i32> %b) {
  %sum = call { <2 x i32>, <2 x i1> } @llvm.uadd.with.overflow.v2i32(<2 x i32> %a, <2 x i32> %b)
  %carry = extractvalue { <2 x i32>, <2 x i1> } %sum, 1
  %wide = zext <2 x i1> %carry to <2 x i32>
  %second = extractelement <2 x i32> %wide, i32 1
  ret i32 %second
}
