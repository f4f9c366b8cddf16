; One handle is made ahead of the test that guards it, and the other has no index.
; CHECK: createHandle(i32 57, i8 1, ...i32 3, i1 false)
; CHECK: createHandle(i32 57, i8 1, ...i32 2, i1 false)

target triple = "dxil-pc-shadermodel6.0-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
entry:
  %early = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 2, i32 2, i1 false, ptr null) ; WARNING: outside its array
  %x = call i32 @in(i32 0)
  %is.rare = icmp eq i32 %x, 99
  br i1 %is.rare, label %rare, label %done
rare:
  %any = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 2, i32 poison, i1 false, ptr null) ; WARNING: outside its array
  call void @llvm.dx.resource.store.rawbuffer(%Words %early, i32 0, i32 0, i32 1)
  call void @llvm.dx.resource.store.rawbuffer(%Words %any, i32 0, i32 0, i32 2)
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

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
