; LLVM: keeps a select or phi of pointers into group-shared memory, which the validator refuses
; DIXEL: puts the variables in one array, and selects an offset
; CHECK-NOT: select i1 %odd, ptr
; IN: 3
; OUT: 0 3 1

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@left = internal addrspace(3) global i32 undef
@right = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  store i32 0, ptr addrspace(3) @left
  store i32 0, ptr addrspace(3) @right
  %odd = trunc i32 %n to i1
  %chosen = select i1 %odd, ptr addrspace(3) @right, ptr addrspace(3) @left
  store i32 %n, ptr addrspace(3) %chosen
  %x = load i32, ptr addrspace(3) @left
  %y = load i32, ptr addrspace(3) @right
  %is.right = icmp eq ptr addrspace(3) %chosen, @right
  %same = zext i1 %is.right to i32

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %same)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
