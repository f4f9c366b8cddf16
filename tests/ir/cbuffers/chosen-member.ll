; A select of two members, or of a member's elements, reads only the one that is chosen.
; IN: 1 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; OUT: 108 104
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ i32, [2 x i32] }>, 36, 0, 16))

@Constants.cb = global %Buffer poison
@single = external addrspace(2) global i32
@list = external addrspace(2) global [2 x i32]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %c.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %c = load i32, ptr %c.at
  %yes = icmp ne i32 %c, 0
  %second = getelementptr i8, ptr addrspace(2) @list, i32 4
  %either = select i1 %yes, ptr addrspace(2) %second, ptr addrspace(2) @single
  %a = load i32, ptr addrspace(2) %either
  %element = select i1 %yes, ptr addrspace(2) @list, ptr addrspace(2) %second
  %b = load i32, ptr addrspace(2) %element
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %a)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %b)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @single, ptr addrspace(2) @list}
