; A vector of doubles that is loaded and never used is gone after lowering, and so asks for no flag.
; CHECK: !{i32 0, i64 16, i32 4,

target triple = "dxil-pc-shadermodel6.6-compute"

%Pairs = type target("dx.RawBuffer", <2 x double>, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %pairs = call %Pairs @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(%Pairs %pairs, i32 0)
  %unused = load <2 x double>, ptr %element
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
