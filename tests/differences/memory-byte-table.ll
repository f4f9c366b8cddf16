; LLVM: keeps a lookup table of i8, which the validator refuses
; DIXEL: keeps each byte in an i32
; CHECK: constant [3 x i32] [i32 2, i32 255, i32 1]
; IN: 1
; OUT: -1

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@table = private constant [3 x i8] c"\02\FF\01"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %entry.at = getelementptr [3 x i8], ptr @table, i32 0, i32 %i
  %byte = load i8, ptr %entry.at
  %x = sext i8 %byte to i32

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
