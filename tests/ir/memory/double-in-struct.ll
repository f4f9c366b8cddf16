; A double among words needs no 64-bit integers.
; CHECK-NOT: i64 %
; IN: 3 1
; OUT: 3 0x40080000

target triple = "dxil-pc-shadermodel6.0-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 1)
  %i = load i32, ptr %i.in

  %items = alloca [2 x { i32, double }]
  %number = uitofp i32 %n to double
  %field = getelementptr { i32, double }, ptr %items, i32 %i, i32 1
  store double %number, ptr %field
  %same = getelementptr i8, ptr %items, i32 24
  %loaded = load double, ptr %same
  %x = fptoui double %loaded to i32
  %half = getelementptr i8, ptr %items, i32 28
  %high = load i32, ptr %half

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %high)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
