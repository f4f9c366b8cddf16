; VALIDATOR: 1.7

target triple = "dxil-pc-shadermodel6.6-library"

define i32 @dx.op.twice(i32 %a) { ; ERROR: reserved for DXIL's operations
  ret i32 %a
}
