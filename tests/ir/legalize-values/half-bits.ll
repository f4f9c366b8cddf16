; Without native 16-bit types, a half is not bitcast.
; CHECK: @dx.op.legacyF16ToF32
; CHECK: @dx.op.legacyF32ToF16
; IN: 16640
; OUT: 17664

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %bits = call i32 @in(i32 0)
  %short = trunc i32 %bits to i16
  %half = bitcast i16 %short to half
  %twice = fadd half %half, %half
  %back = bitcast half %twice to i16
  %back.word = zext i16 %back to i32
  call void @out(i32 0, i32 %back.word)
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
