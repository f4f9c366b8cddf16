; LLVM: compiles as written a vector `select` or a matrix `pow` that clang reduced to its first element
; DIXEL: the same, since the fault is already in the IR
; LIT: Feature-HLSLLib-select.32 Feature-HLSLLib-select.fp16 Feature-HLSLLib-select.fp64 Feature-HLSLLib-select.int16 Feature-HLSLLib-select.int64 Feature-HLSLLib-firstbithigh.32 Feature-HLSLLib-firstbithigh.64 Feature-HLSLLib-pow_mat.16 Feature-HLSLLib-pow_mat.32
; IN: 1
; OUT: 1 2
; STRIDE: 8

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %x = load i32, ptr %from
  %out = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x i32>, 1, 0) %out, i32 0)
  %conditions = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %first = extractelement <2 x i32> %conditions, i32 0
  %cast.vtrunc = icmp ne i32 %first, 0
  %chosen = select i1 %cast.vtrunc, <2 x i32> <i32 1, i32 2>, <2 x i32> <i32 -1, i32 -2>
  store <2 x i32> %chosen, ptr %to
  ret void
}
