; Casts and calls that change nothing hide no handle, and no pointer into a resource.
; IN: 1 8
; OUT: 8

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %same = bitcast %Words %in to %Words
  %second = call ptr @llvm.dx.resource.getpointer(%Words %same, i32 1)
  %laundered = call ptr @llvm.launder.invariant.group.p0(ptr %second)
  %is.set = icmp ne i32 %x, 0
  %chosen = select i1 %is.set, ptr %laundered, ptr %x.in
  %value = load i32, ptr %chosen
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %value)
  ret void
}
