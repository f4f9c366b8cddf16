; `llvm.ptrmask` rounds an address down within its variable.
; IN: 23
; OUT: 6 5

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@table = internal global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8], align 32

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %byte = getelementptr i8, ptr @table, i32 %x
  %word = call ptr @llvm.ptrmask.p0.i32(ptr %byte, i32 -4)
  %near = load i32, ptr %word
  %past = getelementptr i8, ptr %byte, i32 4
  %row = call ptr @llvm.ptrmask.p0.i32(ptr %past, i32 -16)
  %far = load i32, ptr %row
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %near)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %far)
  ret void
}
