; LLVM: gives a GEP over one row the type of the whole array, and drops one use of an index that a chain repeats
; DIXEL: adds up the bytes that the GEPs name
; IN: 1
; OUT: 3 4

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@grid = internal constant [2 x <2 x i32>] [<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %row = getelementptr [2 x i32], ptr @grid, i32 %i
  %row.start = load i32, ptr %row
  %cell = getelementptr i32, ptr %row, i32 %i
  %diagonal = load i32, ptr %cell

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %row.start)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %diagonal)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
