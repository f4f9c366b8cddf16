; Copies from the middle of a member to a local, and from a member to a buffer.
; IN: 1 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; STRIDE: 16
; OUT: 1 101 104 105 109 0 0 0
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Items = type target("dx.RawBuffer", [4 x i32], 1, 0)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ [3 x <2 x i32>] }>, 40, 0))

@Constants.cb = global %Buffer poison
@pairs = external addrspace(2) global [3 x <2 x i32>]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %local = alloca [4 x i32]
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %first = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 0)
  call void @llvm.memcpy(ptr %first, ptr addrspace(2) @pairs, i32 16, i1 false)
  %rest = getelementptr [3 x <2 x i32>], ptr addrspace(2) @pairs, i32 0, i32 %i
  call void @llvm.memcpy(ptr align 4 %local, ptr addrspace(2) align 8 %rest, i32 16, i1 false)
  %last.at = getelementptr [4 x i32], ptr %local, i32 0, i32 3
  %last = load i32, ptr %last.at
  %second = call ptr @llvm.dx.resource.getpointer(%Items %out, i32 1)
  store i32 %last, ptr %second
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @pairs}
