; LLVM: keeps a constant index past the end of an array of resources, which the validator refuses even behind a test
; DIXEL: warns, and takes the last element; it is an error only if every thread must reach it
; IN: 3
; OUT: 3

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Row = type target("dx.CBuffer", target("dx.Layout", { <4 x i32> }, 16, 0))

define void @main() #0 {
entry:
  %x = call i32 @in(i32 0)
  %is.rare = icmp eq i32 %x, 99
  br i1 %is.rare, label %rare, label %done
rare:
  %third = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 2, i32 2, i1 false, ptr null) ; WARNING: outside its array
  %constants = call %Row @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %row = call { i32, i32, i32, i32 } @llvm.dx.resource.load.cbufferrow.4(%Row %constants, i32 1) ; WARNING: past the end
  %word = extractvalue { i32, i32, i32, i32 } %row, 0
  call void @llvm.dx.resource.store.rawbuffer(%Words %third, i32 0, i32 0, i32 %word)
  br label %done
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
