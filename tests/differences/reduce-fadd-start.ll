; LLVM: drops the start value of llvm.vector.reduce.fadd unless it is a constant
; DIXEL: adds it
; IN: 1092616192
; OUT: 1095761920

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %start.bits = call i32 @in(i32 0)
  %start = bitcast i32 %start.bits to float
  %sum = call float @llvm.vector.reduce.fadd.v2f32(float %start, <2 x float> <float 1.0, float 2.0>)
  %sum.word = bitcast float %sum to i32
  call void @out(i32 0, i32 %sum.word)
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
