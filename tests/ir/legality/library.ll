; A fragment, which names no validator, is written whatever it holds.
; WARNING: needs shader model 6.3 and a validator version
; CHECK: fence seq_cst

target triple = "dxil-pc-shadermodel6.3-library"

define void @f() {
  fence seq_cst ; WARNING: DXIL has no 'fence'
  ret void
}
