; Hints hide no constant.
; CHECK: @dx.op.textureLoad.i32(...i32 3, i32 0, i32 undef)

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Image = type target("dx.Texture", i32, 0, 0, 1, 2)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %local = alloca i32
  call void @llvm.var.annotation.p0.p0(ptr %local, ptr null, ptr null, i32 1, ptr null)
  store i32 3, ptr %local
  %three = load i32, ptr %local
  %expected = call i32 @llvm.expect.i32(i32 %three, i32 3)
  %offset = insertelement <2 x i32> zeroinitializer, i32 %expected, i32 0
  %image = call %Image @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %texel = call i32 @llvm.dx.resource.load.level(%Image %image, <2 x i32> zeroinitializer, i32 %x, <2 x i32> %offset)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %texel)
  ret void
}
