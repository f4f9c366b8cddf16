; Typed accesses to arrays and structs need no help.
; CHECK-NOT: .cells
; IN: 1
; OUT: 1 1

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@rows = external addrspace(3) global [2 x <2 x float>]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %record = alloca { i32, [2 x i32] }
  %field = getelementptr { i32, [2 x i32] }, ptr %record, i32 0, i32 1, i32 %i
  store i32 %i, ptr %field
  %x = load i32, ptr %field
  %row = getelementptr [2 x <2 x float>], ptr addrspace(3) @rows, i32 0, i32 %i
  %number = bitcast i32 %i to float
  %vector = insertelement <2 x float> zeroinitializer, float %number, i32 %i
  store <2 x float> %vector, ptr addrspace(3) %row
  %y = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @rows, i32 12)

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
