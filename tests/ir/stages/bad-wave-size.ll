target triple = "dxil-pc-shadermodel6.8-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="64,16,0" { ; ERROR: from the smaller to the larger
  ret void
}
