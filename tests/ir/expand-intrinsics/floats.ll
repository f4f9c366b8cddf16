; Exact floating-point functions. The last one would be 0 if its product were rounded.
; IN: -1071644672 0 1356825718 1065355264 -3
; OUT: -790657930 -1069547520 -2147483648 -1096810496 2147483647 0 1 -1088421888 2 864026624

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %x.bits = call i32 @in(i32 0)
  %x = bitcast i32 %x.bits to float
  %zero.bits = call i32 @in(i32 1)
  %zero = bitcast i32 %zero.bits to float
  %huge.bits = call i32 @in(i32 2)
  %huge = bitcast i32 %huge.bits to float
  %near.bits = call i32 @in(i32 3)
  %near = bitcast i32 %near.bits to float
  %n = call i32 @in(i32 4)
  %minus.zero = fneg float %zero
  %signed = call float @llvm.copysign.f32(float %huge, float %minus.zero)
  %signed.word = bitcast float %signed to i32
  call void @out(i32 0, i32 %signed.word)
  %away = call float @llvm.round.f32(float %x)
  %away.word = bitcast float %away to i32
  call void @out(i32 1, i32 %away.word)
  %least = call float @llvm.minimum.f32(float %zero, float %minus.zero)
  %least.word = bitcast float %least to i32
  call void @out(i32 2, i32 %least.word)
  %scaled = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  %scaled.word = bitcast float %scaled to i32
  call void @out(i32 3, i32 %scaled.word)
  %clamped = call i32 @llvm.fptosi.sat.i32.f32(float %huge)
  call void @out(i32 4, i32 %clamped)
  %floored = call i32 @llvm.fptoui.sat.i32.f32(float %x)
  call void @out(i32 5, i32 %floored)
  %negative = call i1 @llvm.is.fpclass.f32(float %x, i32 28)
  %negative.word = zext i1 %negative to i32
  call void @out(i32 6, i32 %negative.word)
  %parts = call {float, i32} @llvm.frexp.f32.i32(float %x)
  %fraction = extractvalue {float, i32} %parts, 0
  %fraction.word = bitcast float %fraction to i32
  call void @out(i32 7, i32 %fraction.word)
  %exponent = extractvalue {float, i32} %parts, 1
  call void @out(i32 8, i32 %exponent)
  %fused = call float @llvm.fma.f32(float %near, float %near, float -1.00048828125)
  %fused.word = bitcast float %fused to i32
  call void @out(i32 9, i32 %fused.word)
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
