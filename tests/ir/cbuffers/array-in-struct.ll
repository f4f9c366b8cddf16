; An index into an array within an array of structs, and one that stands before the array's start.
; IN: 1 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119 120 121 122 123
; OUT: 120 121 116 112
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Plain = type <{ i32, [2 x i32], i32 }>
%Light = type target("dx.Layout", %Plain, 40, 0, 16, 36)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ [2 x %Light] }>, 88, 0))

@Constants.cb = global %Buffer poison
@lights = external addrspace(2) global [2 x %Light]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %weight.at = getelementptr [2 x %Plain], ptr addrspace(2) @lights, i32 0, i32 %i, i32 1, i32 %i
  %weight = load i32, ptr addrspace(2) %weight.at, align 1
  %tag.at = getelementptr [2 x %Plain], ptr addrspace(2) @lights, i32 0, i32 %i, i32 2
  %tag = load i32, ptr addrspace(2) %tag.at, align 1
  %earlier.at = getelementptr i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @lights, i32 16), i32 %i
  %earlier = load i32, ptr addrspace(2) %earlier.at, align 1
  %kind = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @lights, i32 16), align 1
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %weight)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %tag)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %earlier)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 3, i32 0, i32 %kind)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @lights}
