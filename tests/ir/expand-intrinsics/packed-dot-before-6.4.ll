; The operation is newer than this shader model.
; CHECK-NOT: dot4AddPacked
; IN: 33489536 33752069
; OUT: -623 1425

target triple = "dxil-pc-shadermodel6.0-compute"

define void @main() #0 {
  %a = call i32 @in(i32 0)
  %b = call i32 @in(i32 1)
  %signed = call i32 @llvm.dx.dot4add.i8packed(i32 10, i32 %a, i32 %b)
  call void @out(i32 0, i32 %signed)
  %unsigned = call i32 @llvm.dx.dot4add.u8packed(i32 10, i32 %a, i32 %b)
  call void @out(i32 1, i32 %unsigned)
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
