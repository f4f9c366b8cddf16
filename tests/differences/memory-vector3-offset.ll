; LLVM: keeps byte offsets when rows of <3 x T> shrink from 16 bytes to 12, and so reaches the wrong element
; DIXEL: remaps the offsets, or keeps the padding if an access may touch it
; LIT: DirectX/scalar-store.ll
; LIT-FAILS: @arrayofVecData.scalarized.1dim = local_unnamed_addr addrspace(3) global [6 x
; CHECK: @packed.scalarized.1dim = internal constant [6 x i32]
; CHECK: @padded.scalarized.1dim = internal constant [8 x i32]
; IN: 20
; OUT: 4 5

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@packed = internal constant [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>]
@padded = internal constant [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %bytes.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %bytes = load i32, ptr %bytes.in

  %x = load i32, ptr getelementptr (i8, ptr @packed, i32 16)
  %at = getelementptr i8, ptr @padded, i32 %bytes
  %y = load i32, ptr %at

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
