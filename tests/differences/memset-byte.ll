; LLVM: stores the byte of a memset in each element as it is, so filling with 1 gives 1
; DIXEL: repeats the byte, which gives 0x01010101
; PASSES: dxil-legalize
; LIT: DirectX/legalize-memset.ll
; LIT-FAILS: @replace_int_memset_to_var_test ... [[ACCUM_I_FLAT]]
; CHECK: store float 0x3FE7E7E7E0000000, ptr %gep
; CHECK-NOT: call void @llvm.memset
; IN: 257
; OUT: 0x01010101 0x3f3f3f3f

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in

  %words = alloca [2 x i32]
  %floats = alloca [2 x float]
  %byte = trunc i32 %x to i8
  call void @llvm.memset.p0.i32(ptr %words, i8 %byte, i32 8, i1 false)
  call void @llvm.memset.p0.i32(ptr %floats, i8 63, i32 8, i1 false)
  %word = load i32, ptr %words
  %bits = load i32, ptr %floats

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %word)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %bits)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
