; A load with a status, of more than one operation can move.
; IN: 10 20 30 40
; ALSO: RWByteAddressBuffer u2
; OUT: 40 1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @in(i32 0)
  %b = call i32 @in(i32 1)
  %c = call i32 @in(i32 2)
  %d = call i32 @in(i32 3)
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null)
  %loaded = call {{i32, [2 x i32]}, i1} @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 4, i32 poison)
  %data = extractvalue {{i32, [2 x i32]}, i1} %loaded, 0
  %last = extractvalue {i32, [2 x i32]} %data, 1, 1
  call void @out(i32 0, i32 %last)
  %mapped = extractvalue {{i32, [2 x i32]}, i1} %loaded, 1
  %mapped.word = zext i1 %mapped to i32
  call void @out(i32 1, i32 %mapped.word)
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
