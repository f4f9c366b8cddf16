; A 64-bit texel is two words.
; CHECK: @dx.op.textureLoad.i32(i32 66
; CHECK: shl i64 ..., 32
; CHECK: @dx.op.textureStore.i32(i32 67

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %texture = call target("dx.Texture", i64, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.Texture", i64, 1, 0, 0, 2) %texture, <2 x i32> <i32 1, i32 2>)
  %old = load i64, ptr %place
  %new = add i64 %old, 5
  store i64 %new, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
