; LLVM: declares an array of resources as a single one, so below shader model 6.6 the validator refuses a variable index
; DIXEL: gives its symbol an array type
; CHECK: external constant [4 x %"RWStructuredBuffer<int32_t>"]

target triple = "dxil-pc-shadermodel6.5-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %i, i1 false, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(%Words %buffer, i32 0, i32 0, i32 %i)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
