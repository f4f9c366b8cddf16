; LLVM: keeps calls that pass pointers, vectors or handles, and fails on them or writes invalid DXIL
; DIXEL: inlines them
; CHECK-NOT: define internal
; IN: 5
; OUT: 11 1

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define internal i32 @first(%Words %buffer) {
  %at = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 0)
  %word = load i32, ptr %at
  ret i32 %word
}

define internal i32 @bump_and_add(ptr byval([2 x i32]) %copy, %Words %buffer) {
entry:
  %word = call i32 @first(%Words %buffer)
  %is.zero = icmp eq i32 %word, 0
  br i1 %is.zero, label %none, label %some
none:
  ret i32 0
some:
  %old = load i32, ptr %copy
  %new = add i32 %old, %word
  store i32 %new, ptr %copy
  %again = call i32 @first(%Words %buffer)
  %sum = add i32 %new, %again
  ret i32 %sum
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %pair = alloca [2 x i32]
  store [2 x i32] [i32 1, i32 2], ptr %pair
  %sum = call i32 @bump_and_add(ptr byval([2 x i32]) %pair, %Words %in)
  %kept = load i32, ptr %pair

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %sum)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %kept)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
