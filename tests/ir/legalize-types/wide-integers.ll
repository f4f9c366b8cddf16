; Integers past 64 bits keep their carries and signs.
; CHECK-NOT: i100
; IN: -123456789 1000003
; OUT: -126420 -143025 -269780573

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %in0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %a = load i32, ptr %in0
  %in1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 1)
  %b = load i32, ptr %in1

  %a.wide = sext i32 %a to i100
  %b.wide = sext i32 %b to i100
  %big = shl i100 %a.wide, 70
  %quotient = sdiv i100 %big, %b.wide
  %top = ashr i100 %quotient, 60
  %x = trunc i100 %top to i32
  %product = mul i100 %quotient, %b.wide
  %rest = sub i100 %big, %product
  %y = trunc i100 %rest to i32
  %real = sitofp i100 %big to float
  %z = bitcast float %real to i32

  %out0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %x, ptr %out0
  %out1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %y, ptr %out1
  %out2 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 2)
  store i32 %z, ptr %out2
  ret void
}
