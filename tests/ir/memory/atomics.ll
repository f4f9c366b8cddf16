; Atomics that DXIL lacks become a loop of cmpxchg, and those on a local become plain arithmetic.
; CHECK: cmpxchg
; IN: 0
; OUT: 8 0x0400 9 2

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@state = internal addrspace(3) global { float, [4 x i8] } undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)

  store float 0.0, ptr addrspace(3) @state
  store i32 0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i32 4)
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  atomicrmw fadd ptr addrspace(3) @state, float 2.0 monotonic
  atomicrmw add ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i32 5), i8 65 monotonic
  atomicrmw fmaximum ptr addrspace(3) @state, float -1.0 monotonic
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %sum = load float, ptr addrspace(3) @state
  %total = fptoui float %sum to i32
  %bytes = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @state, i32 4)
  %local = alloca i32
  store i32 9, ptr %local
  %old = atomicrmw umin ptr %local, i32 2 monotonic
  %new = load i32, ptr %local

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %total)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %bytes)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %old)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 3, i32 0, i32 %new)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
