; Bit counts, reversals and funnel shifts, at native and odd widths.
; IN: 15741952 -1985229329 37 0
; OUT: 8 32 18 17 11279 -271733879 0 503742481 -1985229329 10487134

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @in(i32 0)
  %b = call i32 @in(i32 1)
  %n = call i32 @in(i32 2)
  %zero = call i32 @in(i32 3)
  %a24 = trunc i32 %a to i24
  %b24 = trunc i32 %b to i24
  %n24 = trunc i32 %n to i24
  %b64 = zext i32 %b to i64
  %leading = call i32 @llvm.ctlz.i32(i32 %a, i1 false)
  call void @out(i32 0, i32 %leading)
  %none = call i32 @llvm.cttz.i32(i32 %zero, i1 false)
  call void @out(i32 1, i32 %none)
  %leading24 = call i24 @llvm.ctlz.i24(i24 %n24, i1 false)
  %leading24.word = zext i24 %leading24 to i32
  call void @out(i32 2, i32 %leading24.word)
  %ones = call i24 @llvm.ctpop.i24(i24 %b24)
  %ones.word = zext i24 %ones to i32
  call void @out(i32 3, i32 %ones.word)
  %reversed = call i24 @llvm.bitreverse.i24(i24 %a24)
  %reversed.word = zext i24 %reversed to i32
  call void @out(i32 4, i32 %reversed.word)
  %swapped = call i64 @llvm.bswap.i64(i64 %b64)
  %swapped.top = lshr i64 %swapped, 32
  %swapped.high = trunc i64 %swapped.top to i32
  call void @out(i32 5, i32 %swapped.high)
  %swapped.word = trunc i64 %swapped to i32
  call void @out(i32 6, i32 %swapped.word)
  %left = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  call void @out(i32 7, i32 %left)
  %unmoved = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %zero)
  call void @out(i32 8, i32 %unmoved)
  %right = call i24 @llvm.fshr.i24(i24 %a24, i24 %b24, i24 %n24)
  %right.word = zext i24 %right to i32
  call void @out(i32 9, i32 %right.word)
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
