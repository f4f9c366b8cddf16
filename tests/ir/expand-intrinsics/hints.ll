; Intrinsics that change no value, and an array whose length is constant through a local.
; CHECK-NOT: @llvm.
; UNRUNNABLE: an alloca of variable size
; IN: 2
; OUT: 7 9

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@note = private constant [2 x i8] c"n\00", section "llvm.metadata"
@own = internal thread_local global i32 9
@llvm.global.annotations = appending global [1 x { ptr, ptr }] [{ ptr, ptr } { ptr @own, ptr @note }], section "llvm.metadata"

define void @main() #0 {
  %saved = alloca ptr
  %length = alloca i32
  store i32 4, ptr %length
  %x = call i32 @in(i32 0)
  %stack = call ptr @llvm.stacksave.p0()
  store ptr %stack, ptr %saved
  %count = load i32, ptr %length
  %list = alloca i32, i32 %count
  call void @llvm.var.annotation.p0.p0(ptr %list, ptr @note, ptr @note, i32 1, ptr null)
  %index = call i32 @llvm.annotation.i32.p0(i32 %x, ptr @note, ptr @note, i32 2)
  %item = getelementptr i32, ptr %list, i32 %index
  %same = call ptr @llvm.ptr.annotation.p0.p0(ptr %item, ptr @note, ptr @note, i32 3, ptr null)
  call void @llvm.prefetch.p0(ptr %same, i32 1, i32 3, i32 1)
  call void @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
  fence syncscope("singlethread") seq_cst
  call void @llvm.pcmarker(i32 1)
  call void @llvm.clear_cache(ptr %list, ptr %item)
  %checks = call i1 @llvm.allow.ubsan.check(i8 1)
  %seven = select i1 %checks, i32 7, i32 8
  store i32 %seven, ptr %same
  %kept = load i32, ptr %item
  call void @out(i32 0, i32 %kept)
  %restored = load ptr, ptr %saved
  call void @llvm.stackrestore.p0(ptr %restored)
  %mine = call ptr @llvm.threadlocal.address.p0(ptr @own)
  %nine = load i32, ptr %mine
  call void @out(i32 1, i32 %nine)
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
