; LLVM: indexes a local struct through byte offsets, which the validator refuses
; DIXEL: makes the struct an array of words
; CHECK: alloca [6 x i32]
; IN: 1 7
; OUT: 7 5 44

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 1)
  %x = load i32, ptr %x.in

  %items = alloca [2 x { i32, float, i8 }]
  store [2 x { i32, float, i8 }] [{ i32, float, i8 } { i32 1, float 2.0, i8 3 }, { i32, float, i8 } { i32 4, float 5.0, i8 44 }], ptr %items
  %item = getelementptr { i32, float, i8 }, ptr %items, i32 %i
  store i32 %x, ptr %item
  %second = getelementptr i8, ptr %items, i32 12
  %fields = load { i32, float, i8 }, ptr %second
  %first = extractvalue { i32, float, i8 } %fields, 0
  %number = extractvalue { i32, float, i8 } %fields, 1
  %whole = fptoui float %number to i32
  %byte = extractvalue { i32, float, i8 } %fields, 2
  %low = zext i8 %byte to i32

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %first)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %whole)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %low)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
