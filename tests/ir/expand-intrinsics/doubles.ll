; Rounding and square roots, which DXIL has only for floats.
; IN: -1071644672 1088421888
; OUT: -1073217536 0 -1073741824 0 -1073741824 0 1074080383 -1445791510

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %x.bits = call i32 @in(i32 0)
  %x = bitcast i32 %x.bits to float
  %y.bits = call i32 @in(i32 1)
  %y = bitcast i32 %y.bits to float
  %wide = fpext float %x to double
  %seven = fpext float %y to double
  %down = call double @llvm.floor.f64(double %wide)
  %down.bits = bitcast double %down to i64
  %down.bits.top = lshr i64 %down.bits, 32
  %down.bits.high = trunc i64 %down.bits.top to i32
  call void @out(i32 0, i32 %down.bits.high)
  %down.bits.word = trunc i64 %down.bits to i32
  call void @out(i32 1, i32 %down.bits.word)
  %up = call double @llvm.ceil.f64(double %wide)
  %up.bits = bitcast double %up to i64
  %up.bits.top = lshr i64 %up.bits, 32
  %up.bits.high = trunc i64 %up.bits.top to i32
  call void @out(i32 2, i32 %up.bits.high)
  %up.bits.word = trunc i64 %up.bits to i32
  call void @out(i32 3, i32 %up.bits.word)
  %even = call double @llvm.roundeven.f64(double %wide)
  %even.bits = bitcast double %even to i64
  %even.bits.top = lshr i64 %even.bits, 32
  %even.bits.high = trunc i64 %even.bits.top to i32
  call void @out(i32 4, i32 %even.bits.high)
  %even.bits.word = trunc i64 %even.bits to i32
  call void @out(i32 5, i32 %even.bits.word)
  %root = call double @llvm.sqrt.f64(double %seven)
  %root.bits = bitcast double %root to i64
  %root.bits.top = lshr i64 %root.bits, 32
  %root.bits.high = trunc i64 %root.bits.top to i32
  call void @out(i32 6, i32 %root.bits.high)
  %root.bits.word = trunc i64 %root.bits to i32
  call void @out(i32 7, i32 %root.bits.word)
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
