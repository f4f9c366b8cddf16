; A resource pointer has no address.

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %address = ptrtoint ptr %element to i32 ; ERROR: a pointer into a resource cannot be used by this 'ptrtoint'
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %address)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
