; Derivatives in a compute shader need whole quads.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="3,2,1" {
  %slope = call float @llvm.dx.ddx.coarse.f32(float 1.0) ; ERROR: a group of quads
  ret void
}
