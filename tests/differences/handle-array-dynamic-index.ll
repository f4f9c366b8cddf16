; LLVM: refuses a handle that is loaded from a local array
; DIXEL: stores a number for each handle, and branches to each binding that the load can give
; IN: 1 8
; ALSO: RWStructuredBuffer u2
; OUT: 0 8

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffers = alloca [3 x { %Words }]
  %copies = alloca [3 x { %Words }]
  %spare = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null)
  store %Words %spare, ptr %buffers
  %second = getelementptr [3 x { %Words }], ptr %buffers, i32 0, i32 1
  store %Words %out, ptr %second
  %third = getelementptr i8, ptr %buffers, i32 8
  store %Words %in, ptr %third
  call void @llvm.memcpy(ptr align 4 %copies, ptr align 4 %buffers, i32 12, i1 false)
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %chosen.at = getelementptr [3 x { %Words }], ptr %copies, i32 0, i32 %i
  %chosen = load %Words, ptr %chosen.at
  %next = add i32 %i, 1
  %source.at = getelementptr [3 x { %Words }], ptr %copies, i32 0, i32 %next
  %source = load %Words, ptr %source.at
  %loaded = call { i32, i1 } @llvm.dx.resource.load.rawbuffer(%Words %source, i32 1, i32 0)
  %x = extractvalue { i32, i1 } %loaded, 0
  %word = call ptr @llvm.dx.resource.getpointer(%Words %chosen, i32 1)
  store i32 %x, ptr %word
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
