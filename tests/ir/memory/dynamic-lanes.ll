; A vector phi is indexed through a local array; a vector of bytes through selects.
; CHECK: alloca [2 x i32]
; CHECK-NOT: = alloca
; IN: 1
; OUT: 9 2 4

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  br label %next
next:
  %pair = phi <2 x i32> [ <i32 1, i32 2>, %entry ]
  %bytes = phi <2 x i8> [ <i8 3, i8 4>, %entry ]
  %changed = insertelement <2 x i32> %pair, i32 9, i32 %i
  %x = extractelement <2 x i32> %changed, i32 1
  %y = extractelement <2 x i32> %pair, i32 %i
  %byte = extractelement <2 x i8> %bytes, i32 %i
  %z = zext i8 %byte to i32

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %z)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
