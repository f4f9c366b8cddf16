; LLVM: writes unreachable, which the validator refuses
; DIXEL: removes the edges that lead to it
; CHECK-NOT: unreachable
; IN: 4
; OUT: 5

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @in(i32 0)
  %bad = icmp eq i32 %a, 0
  br i1 %bad, label %never, label %go
never:
  unreachable
go:
  %b = add i32 %a, 1
  call void @out(i32 0, i32 %b)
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
