; A loop that no thread can avoid stays an error.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
entry:
  br label %spin
spin:
  br label %spin ; ERROR: a way out
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
