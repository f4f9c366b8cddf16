; Saturation and overflow checks at the ends of the range.
; IN: 2147483504 200 -1
; OUT: 2147483647 255 128 2147483647 112 255 -28800 1 1 0

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %big = call i32 @in(i32 0)
  %more = call i32 @in(i32 1)
  %minus = call i32 @in(i32 2)
  %big8 = trunc i32 %big to i8
  %more8 = trunc i32 %more to i8
  %big64 = zext i32 %big to i64
  %minus64 = sext i32 %minus to i64
  %top = call i32 @llvm.sadd.sat.i32(i32 %big, i32 %more)
  call void @out(i32 0, i32 %top)
  %top8 = call i8 @llvm.uadd.sat.i8(i8 %big8, i8 %more8)
  %top8.word = zext i8 %top8 to i32
  call void @out(i32 1, i32 %top8.word)
  %bottom8 = call i8 @llvm.ssub.sat.i8(i8 %more8, i8 %big8)
  %bottom8.word = zext i8 %bottom8 to i32
  call void @out(i32 2, i32 %bottom8.word)
  %shifted = call i32 @llvm.sshl.sat.i32(i32 %big, i32 1)
  call void @out(i32 3, i32 %shifted)
  %greater = call i8 @llvm.smax.i8(i8 %big8, i8 %more8)
  %greater.word = zext i8 %greater to i32
  call void @out(i32 4, i32 %greater.word)
  %order = call i8 @llvm.scmp.i8.i32(i32 %minus, i32 %more)
  %order.word = zext i8 %order to i32
  call void @out(i32 5, i32 %order.word)
  %narrow = call {i32, i1} @llvm.umul.with.overflow.i32(i32 %big, i32 %more)
  %product = extractvalue {i32, i1} %narrow, 0
  call void @out(i32 6, i32 %product)
  %wrapped = extractvalue {i32, i1} %narrow, 1
  %wrapped.word = zext i1 %wrapped to i32
  call void @out(i32 7, i32 %wrapped.word)
  %unsigned = call {i64, i1} @llvm.umul.with.overflow.i64(i64 %minus64, i64 %big64)
  %unsigned.wrapped = extractvalue {i64, i1} %unsigned, 1
  %unsigned.wrapped.word = zext i1 %unsigned.wrapped to i32
  call void @out(i32 8, i32 %unsigned.wrapped.word)
  %signed = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %minus64, i64 %big64)
  %signed.wrapped = extractvalue {i64, i1} %signed, 1
  %signed.wrapped.word = zext i1 %signed.wrapped to i32
  call void @out(i32 9, i32 %signed.wrapped.word)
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
