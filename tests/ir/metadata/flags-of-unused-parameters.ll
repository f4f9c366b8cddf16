; The validator counts no parameter and no argument, so only the flag for raw buffers is set.
; CHECK: !{i32 0, i64 16, i32 4,
; IN: 3
; OUT: 3

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define internal i32 @first(i32 %a, double %double, i64 %long, i16 %short, half %half) noinline {
  ret i32 %a
}

define void @main() #0 {
  %x = call i32 @in(i32 0)
  %same = call i32 @first(i32 %x, double 1.0, i64 2, i16 3, half 4.0)
  call void @out(i32 0, i32 %same)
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

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
