; Lanes are cut and joined when a bitcast changes their width.
; PASSES: scalarizer
; CHECK: bitcast i32 %n to <2 x i16>
; CHECK: bitcast <2 x i16> ... to i32
; IN: 0x11223344
; OUT: 0x33441122

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %words = insertelement <2 x i32> zeroinitializer, i32 %n, i32 0
  %halves = bitcast <2 x i32> %words to <4 x i16>
  %swapped = shufflevector <4 x i16> %halves, <4 x i16> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %joined = bitcast <4 x i16> %swapped to <2 x i32>
  %x = extractelement <2 x i32> %joined, i32 1

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
