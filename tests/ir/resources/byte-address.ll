; An offset from a byte-address buffer's pointer joins its address.
; IN: 4 11 12 13
; ALSO: ByteAddressBuffer t0
; OUT: 12 13 11

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Bytes = type target("dx.RawBuffer", i8, 0, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %bytes = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %address.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %address = load i32, ptr %address.at
  %start = call ptr @llvm.dx.resource.getpointer(%Bytes %bytes, i32 %address)
  %pair.at = getelementptr i8, ptr %start, i32 4
  %pair = load { i32, i32 }, ptr %pair.at
  %a = extractvalue { i32, i32 } %pair, 0
  %b = extractvalue { i32, i32 } %pair, 1
  %low = load i8, ptr %start
  %c = zext i8 %low to i32
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %a)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %b)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %c)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
