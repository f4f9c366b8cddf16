; A pointer that steps through an element needs no branch.
; STRIDE: 12
; OUT: 1 2 3
; CHECK-NOT: switch

target triple = "dxil-pc-shadermodel6.6-compute"

%Triples = type target("dx.RawBuffer", [3 x i32], 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %out = call %Triples @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %start = call ptr @llvm.dx.resource.getpointer(%Triples %out, i32 0)
  br label %loop
loop:
  %cursor = phi ptr [ %start, %entry ], [ %further, %loop ]
  %n = phi i32 [ 1, %entry ], [ %next, %loop ]
  store i32 %n, ptr %cursor, align 1
  %further = getelementptr i8, ptr %cursor, i32 4
  %next = add i32 %n, 1
  %again = icmp ule i32 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
