; PASSES: dxil-op-lower,dxil-prepare
; VALIDATOR: 1.5
; CHECK: store [2 x i32] zeroinitializer, ptr %slots
; CHECK-NOT: lifetime

target triple = "dxil-pc-shadermodel6.5-compute"

define void @main() #0 {
  %slots = alloca [2 x i32]
  call void @llvm.lifetime.start.p0(ptr %slots)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
