; LLVM: expands only a memcpy or memset of a whole array, into GEPs that the validator refuses, and no memmove
; DIXEL: expands any of them, at any offset and of any length
; CHECK-NOT: call void @llvm.mem
; IN: 3
; OUT: 0x030201ff 0x07060504 0xffff0808

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@bytes = private constant [8 x i8] c"\01\02\03\04\05\06\07\08"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %words = alloca [3 x i32]
  call void @llvm.memset.p0.i32(ptr %words, i8 -1, i32 12, i1 false)
  %from.1 = getelementptr i8, ptr %words, i32 1
  call void @llvm.memcpy.p0.p0.i32(ptr %from.1, ptr @bytes, i32 8, i1 false)
  %at.4 = getelementptr i8, ptr %words, i32 4
  %at.8 = getelementptr i8, ptr %words, i32 8
  %at.9 = getelementptr i8, ptr %words, i32 9
  %one = sub i32 %n, 2
  call void @llvm.memmove.p0.p0.i32(ptr %at.9, ptr %at.8, i32 %one, i1 false)
  %a = load i32, ptr %words
  %b = load i32, ptr %at.4
  %c = load i32, ptr %at.8

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %a)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %b)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %c)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
