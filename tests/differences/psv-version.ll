; LLVM: always writes version 3 of PSV0, which validators before 1.8 refuse
; DIXEL: writes the version that the validator version calls for
; PASSES: dxil-embed,dxil-globals
; LIT: DirectX/ContainerData/PipelineStateValidation.ll DirectX/ContainerData/RuntimeInfoCS.ll
; LIT-FAILS: @dx.psv0 = private constant [76 x
; LIT-FAILS: @dx.psv0 = private constant [80 x
; LIT-FAILS: @dx.psv0 ... Size: 76
; LIT-FAILS: @dx.psv0 ... Size: 80
; CHECK: @dx.psv0 = private constant [68 x i8]

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
