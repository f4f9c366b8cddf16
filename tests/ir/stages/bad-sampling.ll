; A bias has a range, and a level of detail takes a comparison sampler only from shader model 6.8.
; VALIDATOR: 1.8

target triple = "dxil-pc-shadermodel6.6-pixel"

%Image = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)

define void @main() "hlsl.shader"="pixel" {
  %image = call %Image @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %plain = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %shadow = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %texel = call <4 x float> @llvm.dx.resource.samplebias(%Image %image, target("dx.Sampler", 0) %plain, <2 x float> zeroinitializer, float 16.0, <2 x i32> zeroinitializer) ; ERROR: from -16 to 15.99
  %level = call float @llvm.dx.resource.calculate.lod(%Image %image, target("dx.Sampler", 1) %shadow, <2 x float> zeroinitializer) ; ERROR: needs shader model 6.8
  ret void
}
