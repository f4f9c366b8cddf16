; Nothing could pass it an argument.

target triple = "dxil-pc-shadermodel6.6-compute"

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @set, ptr null }] ; ERROR: without parameters

define internal void @set(i32 %x) {
  ret void
}

define void @main() #0 {
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
