; LLVM: counts every lane at once where clang 21 and 22 removed the loop that gave each lane its own turn
; DIXEL: the same, since the fault is already in the IR
; LIT: Feature-MaximalReconvergence-loop_peeling
; IN: 0
; OUT: 4

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %lanes = call i32 @llvm.dx.wave.active.countbits(i1 true)
  store i32 %lanes, ptr %to
  ret void
}
