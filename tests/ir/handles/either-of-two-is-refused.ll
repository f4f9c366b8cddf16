; Elements of one array may meet, and two declarations may not.
; PASSES: dixel-check-handles
define void @main(i1 %first, i32 %index) {
  %a0 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 0, i1 false, ptr null)
  %a1 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %index, i1 false, ptr null)
  %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, i1 false, ptr null)
  %a = select i1 %first, target("dx.RawBuffer", i32, 1, 0) %a0, target("dx.RawBuffer", i32, 1, 0) %a1
  %either = select i1 %first, target("dx.RawBuffer", i32, 1, 0) %b, target("dx.RawBuffer", i32, 1, 0) %a ; ERROR: unique global resource
  %fine = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %a, i8 1)
  %wrong = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %either, i8 1)
  ret void
}
