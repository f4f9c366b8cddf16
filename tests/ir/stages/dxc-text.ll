; DXIL in LLVM 3.7's syntax, edited to use a double: the flags follow, and the resource keeps its type.
; CHECK: @0 = external constant %class.Out
; CHECK: !{i32 0, i64 8196, i32 4,

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%class.Out = type { <4 x float> }

define void @main() {
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %texel = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %out, i32 0, i32 undef)
  %red = extractvalue %dx.types.ResRet.f32 %texel, 0
  %wide = fpext float %red to double
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) nounwind readonly

!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!4}
!0 = !{i32 1, i32 7}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{null, !{!3}, null, null}
!3 = !{i32 0, %class.Out* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!4 = !{void ()* @main, !"main", null, !2, !{i32 4, !{i32 1, i32 1, i32 1}}}
