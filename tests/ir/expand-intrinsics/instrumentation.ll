; What a profiler or a tracer adds changes no value.
; CHECK-NOT: @llvm.
; IN: 2
; OUT: 2

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@name = private constant [4 x i8] c"main"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.in
  call void @llvm.instrprof.cover(ptr @name, i64 1, i32 1, i32 0)
  call void @llvm.instrprof.increment(ptr @name, i64 1, i32 1, i32 0)
  call void @llvm.instrprof.increment.step(ptr @name, i64 1, i32 1, i32 0, i64 2)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i32 %x)
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %caller = call ptr @llvm.returnaddress(i32 0)
  call void @llvm.xray.customevent(ptr %frame, i64 4)
  call void @llvm.xray.typedevent(i64 1, ptr %caller, i64 4)
  %has.type = call i1 @llvm.public.type.test(ptr @name, metadata !"Name")
  call void @llvm.assume(i1 %has.type)
  %offset = call i32 @llvm.get.dynamic.area.offset.i32()
  %sum = add i32 %x, %offset
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %sum)
  ret void
}
