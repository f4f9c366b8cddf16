; LLVM: stores the older value of a lane that was inserted twice
; DIXEL: stores the newer one
; PASSES: dxil-op-lower
; CHECK: @dx.op.rawBufferStore.i32(...i32 0, i32 0, i32 9, i32 7, i32 undef

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %out = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %old = insertelement <2 x i32> <i32 0, i32 7>, i32 %id, i32 0
  %new = insertelement <2 x i32> %old, i32 9, i32 0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", <2 x i32>, 1, 0) %out, i32 0, i32 0, <2 x i32> %new)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
