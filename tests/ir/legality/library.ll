; A library is written whatever it holds.
; WARNING: needs an RDAT part
; CHECK: fence seq_cst

target triple = "dxil-pc-shadermodel6.3-library"

define void @f() {
  fence seq_cst ; WARNING: DXIL has no 'fence'
  ret void
}
