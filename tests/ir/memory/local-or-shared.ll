; A generic pointer that may be local or group-shared needs a branch at each access.
; CHECK-NOT: addrspacecast
; IN: 1
; OUT: 1 20

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@shared = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %local = alloca i32
  store i32 10, ptr %local
  store i32 20, ptr addrspace(3) @shared
  %generic = addrspacecast ptr addrspace(3) @shared to ptr
  %odd = trunc i32 %n to i1
  %one = select i1 %odd, ptr %local, ptr %generic
  %other = select i1 %odd, ptr %generic, ptr %local
  store i32 %n, ptr %one
  %x = load i32, ptr %local
  %y = load i32, ptr %other

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
