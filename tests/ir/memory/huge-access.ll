; A short input must not expand without bound.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %words = alloca [100000000 x i32]
  store [100000000 x i32] zeroinitializer, ptr %words ; ERROR: over the expansion limit
  ret void
}
