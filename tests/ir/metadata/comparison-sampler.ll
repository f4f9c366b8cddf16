; A plain sampler that is used to compare is declared as a comparison sampler.
; PASSES: dxil-translate-metadata
; CHECK: !"", i32 0, i32 5, i32 1, i32 1, null}

target triple = "dxil-pc-shadermodel6.6-compute"

%Depths = type target("dx.Texture", float, 0, 0, 0, 2)
%Sampler = type target("dx.Sampler", 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %depths = call %Depths @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, i1 false, ptr null)
  %lit = call float @llvm.dx.resource.samplecmplevelzero(%Depths %depths, %Sampler %sampler, <2 x float> zeroinitializer, float 0.5, <2 x i32> zeroinitializer)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
