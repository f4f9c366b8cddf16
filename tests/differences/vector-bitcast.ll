; LLVM: leaves a bitcast between a vector and a scalar in the container, which the validator refuses
; DIXEL: moves the bits with shifts
; CHECK-NOT: bitcast
; IN: 67305985
; OUT: 16909060 5

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %in0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %word = load i32, ptr %in0

  %bytes = bitcast i32 %word to <4 x i8>
  %reversed = shufflevector <4 x i8> %bytes, <4 x i8> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %swapped = bitcast <4 x i8> %reversed to i32
  %odd = trunc <4 x i8> %bytes to <4 x i1>
  %mask = bitcast <4 x i1> %odd to i4
  %bits = zext i4 %mask to i32

  %out0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %swapped, ptr %out0
  %out1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %bits, ptr %out1
  ret void
}
