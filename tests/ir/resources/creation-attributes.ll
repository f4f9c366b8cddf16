; What a declaration adds to a resource's type reaches its metadata, through implicit binding too.
; CHECK: dx.types.ResourceProperties { i32 20490, i32 1038 }
; CHECK: i32 0, i32 2, i32 1, i32 15, i32 0,
; CHECK: i32 0, i32 0, i32 1, i32 10, i1 true, i1 false, i1 false,
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.TypedBuffer", <4 x i32>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null) "dx.tbuffer"
  %out = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null) "dx.globallycoherent" "dx.element"="unorm_f32"
  %row = call { <4 x i32>, i1 } @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", <4 x i32>, 0, 0, 0) %in, i32 0)
  %words = extractvalue { <4 x i32>, i1 } %row, 0
  %color = uitofp <4 x i32> %words to <4 x float>
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %out, i32 0, <4 x float> %color)
  ret void
}
