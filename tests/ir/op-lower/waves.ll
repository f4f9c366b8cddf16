; PASSES: dixel-expand-intrinsics,dxil-op-lower
; CHECK: @dx.op.waveActiveOp.i32(i32 119, i32 %id..., i8 2, i8 1)
; CHECK: @dx.op.wavePrefixOp.i32(i32 121, ..., i8 1, i8 0)
; CHECK: @dx.op.waveActiveBit.i32(i32 120, ..., i8 2)
; CHECK: zext i1 %odd to i32
; CHECK-NEXT: @dx.op.quadOp.i32(i32 123, ..., i8 1)
; CHECK: call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116
; CHECK: @dx.op.barrier(i32 80, i32 11)

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %least = call i32 @llvm.dx.wave.reduce.umin(i32 %id)
  %product = call i32 @llvm.dx.wave.prefix.product(i32 %least)
  %mixed = call i32 @llvm.dx.wave.reduce.xor(i32 %product)
  %odd = trunc i32 %mixed to i1
  %across = call i1 @llvm.dx.quad.read.across.y(i1 %odd)
  %votes = call {i32, i32, i32, i32} @llvm.dx.wave.ballot(i1 %across)
  call void @llvm.dx.all.memory.barrier.with.group.sync()
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
