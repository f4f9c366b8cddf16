; LLVM: keeps the `fptoui` that clang makes for `D3DCOLORtoUBYTE4`, which is poison for a negative colour
; DIXEL: the same, since the fault is already in the IR; `dixel run` warns of the poison
; LIT: Feature-HLSLLib-D3DCOLORtoUBYTE4
; CHECK: fptoui float

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %x = load i32, ptr %from
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %colour = bitcast i32 %x to float
  %byte = fptoui float %colour to i32
  store i32 %byte, ptr %to
  ret void
}
