; What later passes get right stays as it is: signed bytes that cannot wrap, and a library's vectors.
; PASSES: dixel-legalize-types

target triple = "dxil-pc-shadermodel6.6-library"

; CHECK: %next = add nsw i8 %byte, 1
define i32 @bytes(i32 %x) {
  %byte = trunc nsw i32 %x to i8
  %next = add nsw i8 %byte, 1
  %wide = sext i8 %next to i32
  ret i32 %wide
}

; CHECK: %swapped = shufflevector
define <2 x float> @vectors(<2 x float> %v) {
  %swapped = shufflevector <2 x float> %v, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x float> %swapped
}
