; LLVM: reads the first lane for any lane of a vector in a constant buffer's array
; DIXEL: keeps the offset within the element
; LIT: Feature-CBuffer-array-vec-index
; IN: 100 101 102 103 104 105 106 107
; OUT: 107
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ [2 x <4 x i32>] }>, 32, 0))

@Constants.cb = global %Buffer poison
@rows = external addrspace(2) global [2 x <4 x i32>]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %x = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @rows, i32 28)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @rows}
