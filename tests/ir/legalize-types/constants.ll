; Operations on odd constants fold away, even where LLVM keeps a constant expression.
; PASSES: dixel-legalize-types

; CHECK: add i32 %x, 67305985
; CHECK-NEXT: add i32 %packed, -128
; CHECK-NEXT: add i32 %signed, 15
define i32 @f(i32 %x) {
  %packed = add i32 %x, bitcast (<4 x i8> <i8 1, i8 2, i8 3, i8 4> to i32)
  %lowest = sext i8 -128 to i32
  %signed = add i32 %packed, %lowest
  %nibble = extractelement <8 x i4> bitcast (float 1.0 to <8 x i4>), i32 6
  %wide = zext i4 %nibble to i32
  %sum = add i32 %signed, %wide
  ret i32 %sum
}
