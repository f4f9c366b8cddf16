; A handle that is copied to a local as an integer leaves nothing behind.
; IN: 4
; OUT: 4
; CHECK-NOT: alloca

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
@Result = internal global %Words poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %local = alloca %Words
  store %Words %out, ptr @Result
  %bits = load i32, ptr @Result
  call void @llvm.lifetime.start(i64 4, ptr %local)
  store i32 %bits, ptr %local
  %copy = load %Words, ptr %local
  %x.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.at
  %word = call ptr @llvm.dx.resource.getpointer(%Words %copy, i32 0)
  store i32 %x, ptr %word
  call void @llvm.lifetime.end(i64 4, ptr %local)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
