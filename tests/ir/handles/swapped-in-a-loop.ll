; Two buffers take turns as source and destination.
; IN: 3
; OUT: 24

target triple = "dxil-pc-shadermodel6.0-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  br label %loop
loop:
  %from = phi %Words [ %in, %entry ], [ %to, %loop ]
  %to = phi %Words [ %out, %entry ], [ %from, %loop ]
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %source = call ptr @llvm.dx.resource.getpointer(%Words %from, i32 0)
  %x = load i32, ptr %source
  %doubled = shl i32 %x, 1
  %destination = call ptr @llvm.dx.resource.getpointer(%Words %to, i32 0)
  store i32 %doubled, ptr %destination
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
