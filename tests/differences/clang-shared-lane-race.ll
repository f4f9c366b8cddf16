; LLVM: keeps the load and store of a whole vector that clang 21 makes for a store to one lane, so threads race
; DIXEL: the same, since the fault is already in the IR
; LIT: Feature-Groupshared-GSVector
; CHECK: store i32 ..., ptr addrspace(3)
; CHECK: store i32 ..., ptr addrspace(3)

target triple = "dxil-pc-shadermodel6.6-compute"

@shared = addrspace(3) global <2 x i32> undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
  %out = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x i32>, 1, 0) %out, i32 0)
  %id = call i32 @llvm.dx.thread.id.in.group(i32 0)
  %old = load <2 x i32>, ptr addrspace(3) @shared
  %new = insertelement <2 x i32> %old, i32 10, i32 %id
  store <2 x i32> %new, ptr addrspace(3) @shared
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %both = load <2 x i32>, ptr addrspace(3) @shared
  store <2 x i32> %both, ptr %to
  ret void
}
