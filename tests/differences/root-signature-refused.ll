; LLVM: writes root signatures that Direct3D refuses, and says nothing
; DIXEL: reports each reason: as an error, or as a warning if the module names no validator
; PASSES: dxil-post-optimization-validation

target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() "hlsl.shader"="pixel" {
  %typed = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %array = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 2, i32 0, i1 false, ptr null)
  ret void
}

!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!1, !2, !3, !4}, i32 2}
!1 = !{!"RootFlags", i32 32} ; WARNING: deny pixel shaders access
!2 = !{!"RootUAV", i32 0, i32 0, i32 0, i32 0} ; WARNING: u0 has a format or a counter, so it needs a descriptor table
!3 = !{!"RootConstants", i32 0, i32 0, i32 0, i32 63} ; WARNING: brings its size to 65 words
!4 = !{!"DescriptorTable", i32 0, !5, !6, !7, !8}
!5 = !{!"SRV", i32 1, i32 0, i32 0, i32 -1, i32 0} ; WARNING: t0–t1 must lie in one range
!6 = !{!"SRV", i32 -1, i32 1, i32 0, i32 -1, i32 0}
!7 = !{!"Sampler", i32 1, i32 0, i32 0, i32 9, i32 0} ; WARNING: puts samplers and other resources into one table
!8 = !{!"CBV", i32 3, i32 -2, i32 0, i32 -1, i32 0} ; WARNING: runs past the last register
