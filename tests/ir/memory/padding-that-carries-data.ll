; Copies take a number through the fourth lane of @carrier, so only @points may lose its own.
; CHECK: addrspace(3) global [400 x i32]
; IN: 3
; OUT: 4 7

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@carrier = internal addrspace(3) global [100 x <3 x i32>] undef
@points = internal addrspace(3) global [2400 x <3 x i32>] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %given = alloca [4 x i32]
  %taken = alloca [4 x i32]
  %point = alloca <3 x i32>
  %gap = alloca [4 x i8]
  store [4 x i32] [i32 1, i32 2, i32 3, i32 4], ptr %given
  %slot = getelementptr <3 x i32>, ptr addrspace(3) @carrier, i32 %x
  call void @llvm.memcpy(ptr addrspace(3) %slot, ptr %given, i32 16, i1 false)
  call void @llvm.memcpy(ptr %taken, ptr addrspace(3) %slot, i32 16, i1 false)
  %fourth.at = getelementptr i32, ptr %taken, i32 3
  %fourth = load i32, ptr %fourth.at
  %row = getelementptr <3 x i32>, ptr addrspace(3) @points, i32 %x
  store <3 x i32> <i32 5, i32 6, i32 7>, ptr addrspace(3) %row
  %row.gap = getelementptr i8, ptr addrspace(3) %row, i32 12
  call void @llvm.memcpy(ptr %gap, ptr addrspace(3) %row.gap, i32 4, i1 false)
  call void @llvm.memcpy(ptr addrspace(3) %row.gap, ptr %gap, i32 4, i1 false)
  call void @llvm.memcpy(ptr addrspace(3) @points, ptr addrspace(3) %row, i32 16, i1 false)
  call void @llvm.memcpy(ptr %point, ptr addrspace(3) @points, i32 16, i1 false)
  %third.at = getelementptr i32, ptr %point, i32 2
  %third = load i32, ptr %third.at
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %fourth)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %third)
  ret void
}
