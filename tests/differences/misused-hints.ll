; LLVM: keeps a cast of an i1 to itself, and !dx.nonuniform or !dx.controlflow.hints where the validator refuses them
; DIXEL: drops them, the metadata with a warning
; CHECK-NOT: bitcast
; CHECK-NOT: !dx.nonuniform
; CHECK-NOT: !dx.controlflow.hints
; IN: 3
; OUT: 4

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
entry:
  %x = call i32 @in(i32 0)
  %index = add i32 %x, 1, !dx.nonuniform !0 ; WARNING: !dx.nonuniform is
  %odd = trunc i32 %x to i1, !dx.controlflow.hints !1 ; WARNING: asks a branch
  %same = bitcast i1 %odd to i1
  br i1 %same, label %write, label %done, !dx.controlflow.hints !2 ; WARNING: asks a branch
write:
  call void @out(i32 0, i32 %index)
  br label %done
done:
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

!0 = !{i32 1}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 1}
!2 = distinct !{!2, !"dx.controlflow.hints", i32 1, i32 2}
