; LLVM: asks for the double-precision extensions when a float is divided after any use of a double
; DIXEL: asks for them only for operations on doubles, as the validator does
; CHECK: !{i32 0, i64 20, i32 4,

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %x.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %x = load i32, ptr %x.at
  %narrow = bitcast i32 %x to float
  %wide = fpext float %narrow to double
  %back = fptrunc double %wide to float
  %third = fdiv float %back, 3.0
  %bits = bitcast float %third to i32
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %bits)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
