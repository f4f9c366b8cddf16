; A shift that loses high bits still counts the same rows once they are packed.
; IN: 268435458
; OUT: 5

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@points = internal addrspace(3) global [2600 x { <3 x i32> }] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  store <3 x i32> <i32 5, i32 6, i32 7>, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @points, i32 32)
  %bytes = shl i32 %x, 4
  %row = getelementptr i8, ptr addrspace(3) @points, i32 %bytes
  %first = load i32, ptr addrspace(3) %row
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %first)
  ret void
}
