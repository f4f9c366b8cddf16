; Vectors of i1 are packed, an i1 takes a byte, and odd widths straddle cells.
; IN: 0xabcdef
; OUT: 0xcdef0105 0xab 0xabcdef

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %bytes = alloca [8 x i8], align 4
  store i64 0, ptr %bytes, align 4
  store <8 x i1> <i1 true, i1 false, i1 true, i1 false, i1 false, i1 false, i1 false, i1 false>, ptr %bytes
  %at.1 = getelementptr i8, ptr %bytes, i32 1
  store i8 1, ptr %at.1
  %at.2 = getelementptr i8, ptr %bytes, i32 2
  %narrow = trunc i32 %n to i24
  store i24 %narrow, ptr %at.2, align 2
  %word = load i32, ptr %bytes
  %at.4 = getelementptr i8, ptr %bytes, i32 4
  %rest = load i32, ptr %at.4
  %flag = load i1, ptr %at.1, align 1
  %loaded = load i24, ptr %at.2, align 2
  %wide = zext i24 %loaded to i32
  %back = select i1 %flag, i32 %wide, i32 0

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %word)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %rest)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %back)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
