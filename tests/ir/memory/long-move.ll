; A long memmove is a loop, which runs backwards if the target lies after the source.
; CHECK: phi i32
; IN: 100
; OUT: 7 7

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %words = alloca [200 x i32]
  call void @llvm.memset.p0.i32(ptr %words, i8 0, i32 800, i1 false)
  %mark = getelementptr i32, ptr %words, i32 %i
  %above = getelementptr i32, ptr %mark, i32 1
  %second = getelementptr i32, ptr %words, i32 1
  store i32 7, ptr %mark
  call void @llvm.memmove.p0.p0.i32(ptr %second, ptr %words, i32 796, i1 false)
  %up = load i32, ptr %above
  call void @llvm.memmove.p0.p0.i32(ptr %words, ptr %second, i32 796, i1 false)
  %down = load i32, ptr %mark

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %up)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %down)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
