; PASSES: dxil-op-lower,dxil-prepare
; VALIDATOR: 1.6
; CHECK: %1 = bitcast ptr %slots to ptr
; CHECK-NEXT: call void @llvm.lifetime.start.p0(i64 8, ptr %1)
; CHECK-NOT: memory(

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %slots = alloca [2 x i32]
  call void @llvm.lifetime.start.p0(ptr %slots)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
