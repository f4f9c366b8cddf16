; Pointers kept in memory become numbers, in initializers too, and null stays zero.
; IN: 1
; OUT: 7 1

target datalayout = "e-p:32:32-i64:64"
target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@single = internal global i32 5
@pair = internal global [2 x i32] [i32 6, i32 7]
@pointers = private constant [3 x ptr] [ptr @single, ptr getelementptr (i8, ptr @pair, i32 4), ptr null]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %slot = alloca ptr
  %entry.at = getelementptr [3 x ptr], ptr @pointers, i32 0, i32 %i
  %pointer = load ptr, ptr %entry.at
  store ptr %pointer, ptr %slot
  %again = load ptr, ptr %slot
  %x = load i32, ptr %again
  %last = load ptr, ptr getelementptr (i8, ptr @pointers, i32 8)
  %null = icmp eq ptr %last, null
  %is.null = zext i1 %null to i32

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %is.null)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
