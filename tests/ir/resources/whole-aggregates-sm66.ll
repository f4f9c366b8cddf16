; A struct and a long vector are moved in parts of up to four lanes.
; IN: 5
; STRIDE: 24
; OUT: 5 2 3 4 9 6 5 2 3 4 9 6 5 2 3 4 9 6

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Item = type { i32, [3 x i32], <2 x i32> }
%Items = type target("dx.RawBuffer", %Item, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.at
  %first = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 1)
  %third = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 2)
  %item = insertvalue %Item { i32 1, [3 x i32] [i32 2, i32 3, i32 4], <2 x i32> <i32 9, i32 6> }, i32 %x, 0
  store %Item %item, ptr %first
  %again = load %Item, ptr %first
  store %Item %again, ptr %second
  %lanes = load <6 x i32>, ptr %second, align 4
  store <6 x i32> %lanes, ptr %third, align 4
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
