; A local array needs a constant size.

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %words = alloca i32, i32 %id ; ERROR: size is known only at run time
  store volatile i32 0, ptr %words
  ret void
}
