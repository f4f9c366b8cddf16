; Recursion is no error behind a condition that is always false, or in a function that no entry point calls.
; CHECK-NOT: @again
; IN: 2
; OUT: 2

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@debugging = internal global i1 false

define i32 @again(i32 %n) {
  %result = call i32 @again(i32 %n)
  ret i32 %result
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  %wanted = alloca i1
  %flag = load i1, ptr @debugging
  store i1 %flag, ptr %wanted
  %is.wanted = load i1, ptr %wanted
  br i1 %is.wanted, label %debug, label %done
debug:
  %deep = call i32 @again(i32 %x)
  br label %done
done:
  %value = phi i32 [ %deep, %debug ], [ %x, %entry ]
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %value)
  ret void
}
