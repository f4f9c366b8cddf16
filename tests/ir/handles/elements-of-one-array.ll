; A choice between elements of one array is an index, which may differ from thread to thread.
; PASSES: dixel-resolve-handles
; CHECK: %chosen = select i1 %yes, i32 2, i32 %i
; CHECK-NEXT: @llvm.dx.resource.handlefrombinding...(i32 1, i32 0, i32 -1, i32 %chosen, i1 true, ptr null)
; CHECK-NOT: switch

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %yes = icmp eq i32 %i, 0
  %fixed = call %Words @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 -1, i32 2, i1 false, ptr null)
  %varying = call %Words @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 -1, i32 %i, i1 false, ptr null)
  %chosen = select i1 %yes, %Words %fixed, %Words %varying
  %count = call i32 @llvm.dx.resource.updatecounter(%Words %chosen, i8 1)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
