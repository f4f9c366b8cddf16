; LLVM: keeps a loop that never ends, which the validator refuses even if no thread gets there
; DIXEL: folds the branches that are never taken, and gives a loop that is left an exit that is never taken
; IN: 3
; OUT: 3

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
entry:
  %debug = alloca i1
  store i1 false, ptr %debug
  %x = call i32 @in(i32 0)
  %stops = load i1, ptr %debug
  br i1 %stops, label %stop, label %check
stop:
  br label %stop
check:
  %is.bad = icmp ugt i32 %x, 100
  br i1 %is.bad, label %panic, label %done
panic:
  %turn = phi i32 [ 0, %check ], [ %next, %panic ]
  %next = add i32 %turn, 1
  br label %panic ; WARNING: never ends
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
