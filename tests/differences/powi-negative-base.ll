; LLVM: expands powi and pow through log2, so a negative base gives NaN
; DIXEL: gives the power its sign; pow with the afn flag, as HLSL has it, stays as in LLVM
; IN: -1073741824 3 1073741824
; OUT: -1040187392 -1056964608 1082130432

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %x.bits = call i32 @in(i32 0)
  %x = bitcast i32 %x.bits to float
  %n = call i32 @in(i32 1)
  %y.bits = call i32 @in(i32 2)
  %y = bitcast i32 %y.bits to float
  %known = call float @llvm.powi.f32.i32(float %x, i32 5)
  %known.word = bitcast float %known to i32
  call void @out(i32 0, i32 %known.word)
  %variable = call float @llvm.powi.f32.i32(float %x, i32 %n)
  %variable.word = bitcast float %variable to i32
  call void @out(i32 1, i32 %variable.word)
  %whole = call float @llvm.pow.f32(float %x, float %y)
  %whole.word = bitcast float %whole to i32
  call void @out(i32 2, i32 %whole.word)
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
