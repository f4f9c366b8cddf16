; An alloca moves to the entry block, and a constant access outside it, never run, is dropped.
; CHECK: alloca [3 x i32]
; CHECK: br
; IN: 4
; OUT: 4

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  br label %body
body:
  %words = alloca i32, i32 3
  %last = getelementptr i32, ptr %words, i32 2
  store i32 %n, ptr %last
  %never = icmp eq i32 %n, 0
  br i1 %never, label %outside, label %exit
outside:
  %beyond = getelementptr i32, ptr %words, i32 3
  store i32 1, ptr %beyond
  br label %exit
exit:
  %x = load i32, ptr %last

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
