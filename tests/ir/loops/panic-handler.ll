; Every path through the handler is endless, but its caller can avoid it.
; IN: 3
; OUT: 3

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define internal void @panic() noinline noreturn {
entry:
  br label %spin
spin:
  br label %spin ; WARNING: never ends
}

define void @main() #0 {
entry:
  %x = call i32 @in(i32 0)
  %is.bad = icmp ugt i32 %x, 100
  br i1 %is.bad, label %bad, label %done
bad:
  call void @panic()
  unreachable
done:
  call void @out(i32 0, i32 %x)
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
