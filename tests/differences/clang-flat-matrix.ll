; LLVM: gets from clang 22 a constant buffer's matrix as a flat array, which does not say where its rows start
; DIXEL: reads the array as tightly packed, as the IR says
; LIT: Feature-CBuffer-Matrix-MatrixSubscript-matrix_subscript.f32 Feature-CBuffer-Matrix-MatrixSubscript-row_major_flag_matrix_subscript.f32 Feature-CBuffer-Matrix-SingleSubscript-mat_cbuffer-swizzle.f32 Feature-CBuffer-Matrix-SingleSubscript-mat_cbuffer.f32
; IN: 11 21 90 91 12 22 0 0
; OUT: 90
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"

%Matrix = type <{ [4 x i32] }>

@Matrix.cb = global target("dx.CBuffer", %Matrix) poison
@m = external addrspace(2) global [4 x i32]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %cb = call target("dx.CBuffer", %Matrix) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Matrix) %cb, ptr @Matrix.cb
  %third = load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @m, i32 8)
  store i32 %third, ptr %to
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Matrix.cb, ptr addrspace(2) @m}
