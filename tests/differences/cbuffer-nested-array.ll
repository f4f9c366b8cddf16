; LLVM: reads the wrong row for an element of a nested array in a constant buffer
; DIXEL: gives every innermost element a row of its own
; LIT: DirectX/CBufferAccess/arrays.ll
; LIT-FAILS: [2 x [2 x half]] ... [[CB]], i32 8)
; IN: 1 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; OUT: 112 108
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ [2 x [2 x i32]] }>, 52, 0))

@Constants.cb = global %Buffer poison
@grid = external addrspace(2) global [2 x [2 x i32]]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %last = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @grid, i32 12)
  %row = getelementptr [2 x [2 x i32]], ptr addrspace(2) @grid, i32 0, i32 %i
  %first = load i32, ptr addrspace(2) %row
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %last)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %first)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @grid}
