; LLVM: crashes on a memcpy, memmove or memset that involves a buffer
; DIXEL: cuts it along the element's fields
; IN: 2
; STRIDE: 16
; OUT: 1 1 2 3 1 33686018 514 4

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Items = type target("dx.RawBuffer", { i32, i32, <2 x i32> }, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %local = alloca [4 x i32]
  %byte.word.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %byte.word = load i32, ptr %byte.word.at
  %byte = trunc i32 %byte.word to i8
  %first = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 1)
  store <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %first, align 4
  call void @llvm.memcpy(ptr align 4 %local, ptr align 4 %first, i32 16, i1 false)
  call void @llvm.memcpy(ptr align 4 %second, ptr align 4 %local, i32 16, i1 false)
  %first.rest = getelementptr i8, ptr %first, i32 4
  call void @llvm.memmove(ptr align 4 %first.rest, ptr align 4 %first, i32 12, i1 false)
  %second.rest = getelementptr i8, ptr %second, i32 4
  call void @llvm.memset(ptr align 4 %second.rest, i8 %byte, i32 6, i1 false)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
