; Accesses that are not whole words keep the bytes around them.
; IN: 5
; STRIDE: 20
; OUT: 67305985 134720005 4294967049 170 394500

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Blocks = type target("dx.RawBuffer", [5 x i32], 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Blocks @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %element = call ptr @llvm.dx.resource.getpointer(%Blocks %out, i32 0)
  store <3 x i32> <i32 67305985, i32 134678021, i32 -1>, ptr %element, align 4
  %odd.at = getelementptr i8, ptr %element, i32 3
  %odd = load i24, ptr %odd.at, align 1
  %byte.at = getelementptr i8, ptr %element, i32 %i
  store i8 -86, ptr %byte.at
  %byte = load i8, ptr %byte.at
  %pair.at = getelementptr i8, ptr %element, i32 7
  store i16 2312, ptr %pair.at, align 1
  %byte.word = zext i8 %byte to i32
  %odd.word = zext i24 %odd to i32
  %fourth = getelementptr i32, ptr %element, i32 3
  store i32 %byte.word, ptr %fourth
  %fifth = getelementptr i32, ptr %element, i32 4
  store i32 %odd.word, ptr %fifth
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
