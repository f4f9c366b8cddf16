; PASSES: dixel-check-legality

target triple = "dxil-pc-shadermodel6.0-compute"

declare i32 @dx.op.unary.i32(i32, i32)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,32,1" { ; ERROR: at most 1024 threads
  %sine = call i32 @dx.op.unary.i32(i32 13, i32 0) ; ERROR: does not belong to this function or overload
  ret void
}
