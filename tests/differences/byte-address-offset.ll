; LLVM: passes an offset to the accesses of a byte-address buffer, which the validator refuses
; DIXEL: adds it to the index and passes undef
; CHECK: @dx.op.rawBufferStore.i32(i32 140, ..., i32 12, i32 undef, i32 1,

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %out = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %out, i32 8, i32 4, i32 1)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
