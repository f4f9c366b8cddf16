; LLVM: writes a container whose root signature leaves a resource unbound, which the validator refuses
; DIXEL: reports the register as an error

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null) ; ERROR: UAV register 1 in space 0 does not have a binding in the Root Signature
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1}, i32 2}
!1 = !{!"RootUAV", i32 0, i32 0, i32 0, i32 0}
