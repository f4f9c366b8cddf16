; Reductions, and matrices that are stored by column.
; IN: 5 -9
; OUT: -9 -15 3 115 -32 56

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @in(i32 0)
  %b = call i32 @in(i32 1)
  %one = insertelement <6 x i32> <i32 0, i32 2, i32 3, i32 4, i32 0, i32 6>, i32 %a, i32 0
  %m = insertelement <6 x i32> %one, i32 %b, i32 4
  %least = call i32 @llvm.vector.reduce.smin.v6i32(<6 x i32> %m)
  call void @out(i32 0, i32 %least)
  %mixed = call i32 @llvm.vector.reduce.xor.v6i32(<6 x i32> %m)
  call void @out(i32 1, i32 %mixed)
  %turned = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %m, i32 2, i32 3)
  %second = extractelement <6 x i32> %turned, i32 1
  call void @out(i32 2, i32 %second)
  %square = call <4 x i32> @llvm.matrix.multiply.v4i32.v6i32.v6i32(<6 x i32> %m, <6 x i32> %turned, i32 2, i32 3, i32 2)
  %corner = extractelement <4 x i32> %square, i32 0
  call void @out(i32 3, i32 %corner)
  %side = extractelement <4 x i32> %square, i32 1
  call void @out(i32 4, i32 %side)
  %last = extractelement <4 x i32> %square, i32 3
  call void @out(i32 5, i32 %last)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
