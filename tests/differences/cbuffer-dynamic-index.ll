; LLVM: reads one fixed row of a constant buffer's array, whatever the variable index is
; DIXEL: computes the row from the index and the member's offset
; LIT: Feature-CBuffer-array-dynamic-index
; IN: 2 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; OUT: 112
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ i32, [3 x i32] }>, 52, 0, 16))

@Constants.cb = global %Buffer poison
@single = external addrspace(2) global i32
@list = external addrspace(2) global [3 x i32]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %element = getelementptr [3 x i32], ptr addrspace(2) @list, i32 0, i32 %i
  %x = load i32, ptr addrspace(2) %element
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @single, ptr addrspace(2) @list}
