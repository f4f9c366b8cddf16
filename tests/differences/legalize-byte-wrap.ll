; LLVM: widens i8 arithmetic and variables without wrapping or extending at eight bits
; DIXEL: cleans the upper bits wherever an operation reads them
; PASSES: dxil-legalize
; LIT: DirectX/legalize-i8.ll DirectX/legalize-i8-alloca.ll
; LIT-FAILS: @const_i8_store ... [[ACCUM_I_FLAT]]
; LIT-FAILS: @i8trunc ... udiv i32
; CHECK: alloca i32
; CHECK-NOT: i8
; IN: 456 100
; OUT: 44 -56 28 1

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %a.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %a = load i32, ptr %a.in
  %b.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 1)
  %b = load i32, ptr %b.in

  %variable = alloca i8
  %a8 = trunc i32 %a to i8
  %b8 = trunc nsw i32 %b to i8
  %sum = add i8 %a8, %b8
  store i8 %sum, ptr %variable
  %kept = load i8, ptr %variable
  %unsigned = zext i8 %kept to i32
  %signed = sext i8 %a8 to i32
  %divided = udiv i8 %a8, 7
  %quotient = zext i8 %divided to i32
  %is.less = icmp slt i8 %a8, %b8
  %less = zext i1 %is.less to i32

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %unsigned)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %signed)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %quotient)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 3, i32 0, i32 %less)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
