; A library may call what it does not define, but not with bytes.
; VALIDATOR: 1.7

target triple = "dxil-pc-shadermodel6.6-library"

declare void @fill(ptr)

define void @make() {
  %text = alloca [8 x i8]
  call void @fill(ptr %text) ; ERROR: 'text' cannot be given a layout that DXIL has
  ret void
}
