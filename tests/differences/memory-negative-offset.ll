; LLVM: divides each byte offset by the element size on its own and without its sign
; DIXEL: adds the offsets first, and keeps the sign
; IN: -8 2 6
; OUT: 20 30

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@table = internal constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %back.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %back = load i32, ptr %back.in
  %two.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 1)
  %two = load i32, ptr %two.in
  %six.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 2)
  %six = load i32, ptr %six.in

  %end = getelementptr i8, ptr @table, i32 12
  %before = getelementptr i8, ptr %end, i32 %back
  %x = load i32, ptr %before
  %middle = getelementptr i8, ptr @table, i32 %two
  %third = getelementptr i8, ptr %middle, i32 %six
  %y = load i32, ptr %third

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
