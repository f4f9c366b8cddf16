; The low bits of an address follow its variable's alignment, wherever that lies in a shared array.
; UNRUNNABLE: ptrtoint
; IN: 1
; OUT: 0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@small = internal global [2 x i32] [i32 1, i32 2]
@aligned = internal global [2 x i32] [i32 3, i32 4], align 64

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %is.small = icmp eq i32 %x, 0
  %either = select i1 %is.small, ptr @small, ptr @aligned
  %address = ptrtoint ptr %either to i32
  %low = and i32 %address, 63
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %low)
  ret void
}
