; LLVM: takes the index of an array in a structured buffer's element for a byte offset, or crashes on a nested one
; DIXEL: multiplies each index by its stride
; LIT: WaveOps-WaveActiveMax.fp16 WaveOps-WaveActiveMax.fp32 WaveOps-WaveActiveMax.fp64 WaveOps-WaveActiveMax.int16 WaveOps-WaveActiveMax.int32 WaveOps-WaveActiveMax.int64
; IN: 1 2
; STRIDE: 32
; OUT: 0 0 0 0 0 0 7 8

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Row = type { i32, [2 x [3 x i32]], i32 }
%Rows = type target("dx.RawBuffer", %Row, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Rows @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %j.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 1)
  %j = load i32, ptr %j.at
  %element = call ptr @llvm.dx.resource.getpointer(%Rows %out, i32 0)
  %cell = getelementptr %Row, ptr %element, i32 0, i32 1, i32 %i, i32 %j
  store i32 7, ptr %cell
  %seven = load i32, ptr %cell
  %eight = add i32 %seven, 1
  %last = getelementptr i8, ptr %cell, i32 4
  store i32 %eight, ptr %last
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
