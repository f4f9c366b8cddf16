; LLVM: gives the whole element for a load of a typed buffer's first lane, and crashes on a store of some lanes
; DIXEL: takes the lanes out of the element, and puts them back into it
; IN: 2 11 12 13
; ALSO: RWBuffer u2 4
; OUT: 2 12 21 13

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Typed = type target("dx.TypedBuffer", <4 x i32>, 1, 0, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %typed = call %Typed @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(%Typed %typed, i32 0)
  %first = load i32, ptr %element
  %chosen.at = getelementptr i32, ptr %element, i32 %first
  %chosen = load i32, ptr %chosen.at
  %middle = getelementptr i8, ptr %element, i32 4
  store <2 x i32> <i32 20, i32 21>, ptr %middle, align 4
  %last.at = getelementptr i8, ptr %element, i32 8
  %last = load <2 x i32>, ptr %last.at, align 4
  %z = extractelement <2 x i32> %last, i32 0
  %w = extractelement <2 x i32> %last, i32 1
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %first)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %chosen)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %z)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 3, i32 0, i32 %w)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
