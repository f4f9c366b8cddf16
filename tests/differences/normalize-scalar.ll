; LLVM: normalizes a scalar as x / x, which is 1 for a negative number too
; DIXEL: divides by the magnitude
; LIT: Feature-HLSLLib-normalize.16 Feature-HLSLLib-normalize.32
; IN: -1065353216 1077936128
; OUT: -1082130432 1065353216 -1082130432

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %x.bits = call i32 @in(i32 0)
  %x = bitcast i32 %x.bits to float
  %y.bits = call i32 @in(i32 1)
  %y = bitcast i32 %y.bits to float
  %down = call float @llvm.dx.normalize.f32(float %x)
  %down.word = bitcast float %down to i32
  call void @out(i32 0, i32 %down.word)
  %up = call float @llvm.dx.normalize.f32(float %y)
  %up.word = bitcast float %up to i32
  call void @out(i32 1, i32 %up.word)
  %known = call float @llvm.dx.normalize.f32(float -2.0)
  %known.word = bitcast float %known to i32
  call void @out(i32 2, i32 %known.word)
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
