; The lanes of a phi come from instructions that are split after it.
; PASSES: scalarizer
; CHECK: %pair.i1 = phi i32 [ 1, %entry ], [ %next.i1, %loop ]
; CHECK-NOT: <2 x
; IN: 10
; OUT: 55 89

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  br label %loop
loop:
  %pair = phi <2 x i32> [ <i32 0, i32 1>, %entry ], [ %next, %loop ]
  %count = phi i32 [ 1, %entry ], [ %more, %loop ]
  %seconds = shufflevector <2 x i32> %pair, <2 x i32> poison, <2 x i32> <i32 1, i32 1>
  %first = shufflevector <2 x i32> zeroinitializer, <2 x i32> %pair, <2 x i32> <i32 0, i32 2>
  %next = add nuw <2 x i32> %seconds, %first
  %more = add i32 %count, 1
  %done = icmp eq i32 %count, %n
  br i1 %done, label %exit, label %loop
exit:
  %x = extractelement <2 x i32> %next, i32 0
  %y = extractelement <2 x i32> %next, i32 1

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
