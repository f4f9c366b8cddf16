; LLVM: crashes on a phi or a select of pointers into resources
; DIXEL: merges the pointers' handles, indices and offsets instead, and branches where the bindings differ
; IN: 1 40
; ALSO: StructuredBuffer t0
; OUT: 40 5 41

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Table = type target("dx.RawBuffer", i32, 0, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %local = alloca i32
  store i32 5, ptr %local
  %table = call %Table @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %c.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %c = load i32, ptr %c.at
  %yes = icmp ne i32 %c, 0
  br i1 %yes, label %read.only, label %writable
read.only:
  %from.table = call ptr @llvm.dx.resource.getpointer(%Table %table, i32 1)
  br label %join
writable:
  %from.words = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  br label %join
join:
  %source = phi ptr [ %from.table, %read.only ], [ %from.words, %writable ]
  %x = load i32, ptr %source
  %local.or.not = select i1 %yes, ptr %local, ptr %source
  %y = load i32, ptr %local.or.not
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  %third = call ptr @llvm.dx.resource.getpointer(%Words %out, i32 2)
  %destination = select i1 %yes, ptr %third, ptr %c.at
  %z = add i32 %x, 1
  store i32 %z, ptr %destination
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
