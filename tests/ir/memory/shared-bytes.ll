; Each thread writes one byte of a word, so none may write the whole word.
; CHECK: atomicrmw and
; CHECK: atomicrmw or
; IN: 0
; OUT: 0x04030201

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@bytes = internal addrspace(3) global [4 x i8] undef, align 4

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
entry:
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)

  %id = call i32 @llvm.dx.thread.id(i32 0)
  %number = add i32 %id, 1
  %byte = trunc i32 %number to i8
  %mine = getelementptr [4 x i8], ptr addrspace(3) @bytes, i32 0, i32 %id
  store i8 %byte, ptr addrspace(3) %mine
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %word = load i32, ptr addrspace(3) @bytes

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %word)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
