; LLVM: crashes on atomicrmw and cmpxchg through a resource pointer
; DIXEL: uses DXIL's atomic operations
; IN: 10
; OUT: 30 10 7 1

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %ten.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %ten = load i32, ptr %ten.at
  %word = call ptr @llvm.dx.resource.getpointer(%Words %out, i32 0)
  store i32 %ten, ptr %word
  %before = atomicrmw sub ptr %word, i32 3 monotonic
  %least = atomicrmw umin ptr %word, i32 9 monotonic
  %exchange = cmpxchg ptr %word, i32 7, i32 30 monotonic monotonic
  %succeeded = extractvalue { i32, i1 } %exchange, 1
  %flag = zext i1 %succeeded to i32
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %before)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %least)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 3, i32 0, i32 %flag)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
