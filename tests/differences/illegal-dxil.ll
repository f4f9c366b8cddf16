; LLVM: exits with 0 after writing a compute shader that the validator refuses
; DIXEL: says which line breaks which rule

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  fence seq_cst ; ERROR: DXIL has no 'fence'
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
