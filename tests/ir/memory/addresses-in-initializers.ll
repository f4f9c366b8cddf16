; An initializer may hold addresses as integers, and their differences.
; CHECK-NOT: ptrtoint
; UNRUNNABLE: ptrtoint
; IN: 1
; OUT: -12 30

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@table = internal constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@back = internal constant i32 trunc (i64 sub (i64 ptrtoint (ptr @table to i64),
    i64 ptrtoint (ptr getelementptr (i8, ptr @table, i32 12) to i64)) to i32)
@places = internal constant [2 x i32] [i32 0, i32 add (i32 ptrtoint (ptr @table to i32), i32 8)]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %distance = load i32, ptr @back
  %place = getelementptr i32, ptr @places, i32 %x
  %address = load i32, ptr %place
  %item = inttoptr i32 %address to ptr
  %value = load i32, ptr %item
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %distance)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %value)
  ret void
}
