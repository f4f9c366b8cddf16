; Before shader model 6.6 the markers become stores, and only those use a 64-bit integer.
; CHECK: store i64
; CHECK: !{i32 0, i64 1048592, i32 4,
; IN: 3
; OUT: 3

target triple = "dxil-pc-shadermodel6.5-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
  %wide = alloca i64
  call void @llvm.lifetime.start.p0(i64 8, ptr %wide)
  %x = call i32 @in(i32 0)
  store i64 5, ptr %wide
  call void @out(i32 0, i32 %x)
  call void @llvm.lifetime.end.p0(i64 8, ptr %wide)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
