; A choice between an element of an unbounded array and a single buffer.
; IN: 0 6
; OUT: 6

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %x.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 1)
  %x = load i32, ptr %x.at
  %pooled = call %Words @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 -1, i32 %i, i1 false, ptr null)
  %yes = icmp ne i32 %i, 0
  %chosen = select i1 %yes, %Words %pooled, %Words %out
  call void @llvm.dx.resource.store.rawbuffer(%Words %chosen, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
