; LLVM: leaves insertvalue and a select of structs in the container, which the validator refuses
; DIXEL: splits the struct into its scalars
; CHECK-NOT: insertvalue
; IN: 3 8
; OUT: 3 8

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %in0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %a = load i32, ptr %in0
  %in1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 1)
  %b = load i32, ptr %in1

  %first = insertvalue { i32, [1 x i32] } { i32 0, [1 x i32] [i32 5] }, i32 %a, 0
  %second = insertvalue { i32, [1 x i32] } %first, i32 %b, 1, 0
  %less = icmp ult i32 %a, %b
  %chosen = select i1 %less, { i32, [1 x i32] } %second, { i32, [1 x i32] } %first
  %x = extractvalue { i32, [1 x i32] } %chosen, 0
  %y = extractvalue { i32, [1 x i32] } %chosen, 1, 0

  %out0 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  store i32 %x, ptr %out0
  %out1 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 1)
  store i32 %y, ptr %out1
  ret void
}
