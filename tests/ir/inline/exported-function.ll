; A function that a shader exports but never calls need not be legal.
; CHECK-NOT: @swap
; IN: 4
; OUT: 4

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define <2 x i32> @swap(<2 x i32> %pair) {
  %swapped = shufflevector <2 x i32> %pair, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i32> %swapped
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %n)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
