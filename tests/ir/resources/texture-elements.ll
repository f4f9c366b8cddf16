; PASSES: dxil-resource-access
; CHECK: @llvm.dx.resource.load.level...(... %image, <2 x i32> <i32 1, i32 2>, i32 0, <2 x i32> zeroinitializer)
; CHECK-NEXT: insertelement <4 x float> ..., float 1.000000e+00, i32 3
; CHECK-NEXT: @llvm.dx.resource.store.texture...(... %image, <2 x i32> <i32 1, i32 2>, <4 x float>

target triple = "dxil-pc-shadermodel6.6-compute"

%Image = type target("dx.Texture", <4 x float>, 1, 0, 0, 2)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %image = call %Image @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %texel = call ptr @llvm.dx.resource.getpointer(%Image %image, <2 x i32> <i32 1, i32 2>)
  %alpha = getelementptr i8, ptr %texel, i32 12
  store float 1.0, ptr %alpha
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
