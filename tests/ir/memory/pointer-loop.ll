; A pointer that walks an array up to its end becomes an offset.
; CHECK-NOT: phi ptr
; IN: 3
; OUT: 60

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@table = private constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %end = getelementptr i32, ptr @table, i32 %n
  br label %loop
loop:
  %at = phi ptr [ @table, %entry ], [ %next, %loop ]
  %partial = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %value = load i32, ptr %at
  %sum = add i32 %partial, %value
  %next = getelementptr i8, ptr %at, i32 4
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %sum)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
