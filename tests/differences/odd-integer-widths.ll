; LLVM: leaves an i33 from the closed form of a loop in the container, which the validator refuses
; DIXEL: computes it in an i64, wrapping at 33 bits
; CHECK-NOT: i33
; IN: 100000
; OUT: 704982704

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %in0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %n = load i32, ptr %in0

  %last = sub i32 %n, 1
  %a = zext i32 %n to i33
  %b = zext i32 %last to i33
  %product = mul i33 %a, %b
  %half = lshr i33 %product, 1
  %sum = trunc i33 %half to i32

  %out0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %sum, ptr %out0
  ret void
}
