; LLVM: leaves undefined operands and divisions by a constant zero, which the validator refuses
; DIXEL: gives them a value
; CHECK: select i1 %...i32 0
; CHECK-NOT: udiv
; IN: 4
; OUT: 4 4

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @in(i32 0)
  %some = icmp ne i32 %a, 0
  %kept = select i1 %some, i32 %a, i32 undef
  call void @out(i32 0, i32 %kept)
  br i1 %some, label %done, label %rare
rare:
  %quotient = udiv i32 %a, 0
  br label %done
done:
  %result = phi i32 [ %a, %0 ], [ %quotient, %rare ]
  call void @out(i32 1, i32 %result)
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
