; A byte offset that may lie inside an element is not rounded down to it.
; PASSES: dxil-flatten-arrays
; IN: 5
; OUT: 6

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@grid = internal global [2 x [1 x i32]] [[1 x i32] [i32 67305985], [1 x i32] [i32 134678021]]

define void @main() #0 {
  %x = call i32 @in(i32 0)
  %place = getelementptr i8, ptr @grid, i32 %x
  %byte = load i8, ptr %place
  %word = zext i8 %byte to i32
  call void @out(i32 0, i32 %word)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
