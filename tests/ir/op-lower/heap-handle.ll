; CHECK: @dx.op.createHandleFromHeap(i32 218, i32 %id..., i1 false, i1 true)
; CHECK-NEXT: @dx.op.annotateHandle(i32 216, ...{ i32 36876, i32 4 })
; CHECK: @dx.op.atomicBinOp.i32(i32 78, ..., i32 2, i32 %slot

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromheap(i32 %id, i1 true)
  %slot = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %buffer, i8 1)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %slot)
  %old = call i32 @llvm.dx.interlocked.or(ptr %place, i32 8)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
