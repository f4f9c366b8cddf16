; The fourth lanes are written, so they stay, and the array does not fit.

target triple = "dxil-pc-shadermodel6.6-compute"

@points = external addrspace(3) global [2500 x <3 x i32>], align 16 ; ERROR: limited to 32 KiB

define void @main() #0 {
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %word = getelementptr i32, ptr addrspace(3) @points, i32 %i
  store i32 1, ptr addrspace(3) %word
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
