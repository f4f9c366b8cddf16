; LLVM: tests a double for -0 by comparing it with the wrong bits
; DIXEL: compares it with the sign bit
; IN: -2147483648
; OUT: 1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %x.bits = call i32 @in(i32 0)
  %x = bitcast i32 %x.bits to float
  %wide = fpext float %x to double
  %is = call i1 @llvm.is.fpclass.f64(double %wide, i32 32)
  %is.word = zext i1 %is to i32
  call void @out(i32 0, i32 %is.word)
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
