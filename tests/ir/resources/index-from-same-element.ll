; An index that is loaded from the element that it indexes.
; IN: 2
; STRIDE: 16
; OUT: 2 0 0 9

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%List = type { i32, [3 x i32] }
%Lists = type target("dx.RawBuffer", %List, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Lists @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.at
  %element = call ptr @llvm.dx.resource.getpointer(%Lists %out, i32 0)
  store i32 %n, ptr %element
  %count = load i32, ptr %element
  %slot = getelementptr %List, ptr %element, i32 0, i32 1, i32 %count
  store i32 9, ptr %slot
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
