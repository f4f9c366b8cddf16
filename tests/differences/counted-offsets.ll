; LLVM: keeps a texel offset that is constant only through a local, a static or a loop's counter, which the validator refuses before shader model 6.7
; DIXEL: folds the function's constants, and unrolls such a loop
; CHECK: textureLoad...i32 -1, i32 2, i32 undef
; CHECK: textureLoad...i32 0, i32 2, i32 undef
; CHECK: textureLoad...i32 1, i32 2, i32 undef
; CHECK-NOT: call ...textureLoad

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Texture = type target("dx.Texture", <4 x i32>, 0, 0, 0, 2)

@line = internal global i32 0

define void @main() #0 {
entry:
  %counter = alloca i32
  %texture = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store i32 2, ptr @line
  store i32 -1, ptr %counter
  br label %loop
loop:
  %x = load i32, ptr %counter
  %y = load i32, ptr @line
  %half = insertelement <2 x i32> poison, i32 %x, i32 0
  %offset = insertelement <2 x i32> %half, i32 %y, i32 1
  %texel = call <4 x i32> @llvm.dx.resource.load.level(%Texture %texture, <2 x i32> zeroinitializer, i32 0, <2 x i32> %offset)
  %red = extractelement <4 x i32> %texel, i32 0
  %next = add i32 %x, 1
  call void @out(i32 %next, i32 %red)
  store i32 %next, ptr %counter
  %again = icmp slt i32 %next, 2
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
