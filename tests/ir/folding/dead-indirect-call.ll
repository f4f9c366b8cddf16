; An indirect call is no error on a path that is never taken.
; CHECK-NOT: never
; IN: 8
; OUT: 8

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  br i1 false, label %never, label %done
never:
  %odd = call i32 null(i32 %x)
  br label %done
done:
  %value = phi i32 [ %odd, %never ], [ %x, %entry ]
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %value)
  ret void
}
