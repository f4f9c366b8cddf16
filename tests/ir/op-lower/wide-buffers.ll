; Before shader model 6.3 three doubles take two accesses, and a typed buffer always holds words.
; CHECK: @dx.op.rawBufferLoad.i32(i32 139, ..., i32 1, i32 0, i8 15, i32 4)
; CHECK: @dx.op.makeDouble.f64
; CHECK: @dx.op.rawBufferLoad.i32(i32 139, ..., i32 1, i32 16, i8 3, i32 4)
; CHECK: @dx.op.splitDouble.f64
; CHECK: @dx.op.rawBufferStore.i32(i32 140, ..., i32 2, i32 0, ..., i8 15, i32 4)
; CHECK: @dx.op.rawBufferStore.i32(i32 140, ..., i32 2, i32 16, ..., i32 undef, i32 undef, i8 3, i32 4)
; CHECK: @dx.op.bufferStore.i32(i32 69, ..., i32 undef, i32 2, i32 1, i32 2, i32 2, i8 15)

target triple = "dxil-pc-shadermodel6.2-compute"

define void @main() #0 {
  %raw = call target("dx.RawBuffer", <3 x double>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %typed = call target("dx.TypedBuffer", i64, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %loaded = call {<3 x double>, i1} @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", <3 x double>, 1, 0) %raw, i32 1, i32 0)
  %data = extractvalue {<3 x double>, i1} %loaded, 0
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", <3 x double>, 1, 0) %raw, i32 2, i32 0, <3 x double> %data)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", i64, 1, 0, 0) %typed, i32 0, i64 4294967298)
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
