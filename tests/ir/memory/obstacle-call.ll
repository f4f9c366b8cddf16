; The call is at fault, and not the bytes or the copy.

target triple = "dxil-pc-shadermodel6.6-compute"

declare i32 @bcmp(ptr, ptr, i32)

define void @main() #0 {
  %a = alloca [8 x i8]
  %b = alloca [8 x i8]
  call void @llvm.memmove.p0.p0.i32(ptr %b, ptr %a, i32 8, i1 false)
  %order = call i32 @bcmp(ptr %a, ptr %b, i32 8) ; ERROR: goes to 'bcmp', which the module does not define
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
