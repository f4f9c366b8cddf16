; DXIL that is edited by hand, with one wrong operand in each access.
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%class.Image = type { <4 x float> }
%class.Bytes = type { i32 }

define void @main() {
  %image = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %bytes = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %bytes, i32 0, i32 4, float 1.0, float undef, float undef, float undef, i8 1, i32 4) ; ERROR: for any other buffer that must be undef
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %bytes, i32 0, i32 undef, float 1.0, float undef, float 1.0, float undef, i8 5, i32 4) ; ERROR: mask must be 15
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %bytes, i32 0, i32 undef, float 1.0, float 1.0, float undef, float undef, i8 1, i32 4) ; ERROR: mask leaves out
  call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %bytes, i32 0, i32 undef, float 1.0, float undef, float undef, float undef, i8 1, i32 undef) ; ERROR: alignment must be a constant
  %deep = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %image, i32 undef, i32 0, i32 0, i32 0, i32 undef, i32 undef, i32 undef) ; ERROR: that the texture lacks
  %moved = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %image, i32 undef, i32 0, i32 0, i32 undef, i32 1, i32 undef, i32 undef) ; ERROR: a value for each axis
  %class = call i1 @dx.op.isSpecialFloat.f16(i32 8, half 0xH0000) ; ERROR: needs shader model 6.9
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare void @dx.op.rawBufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8, i32) nounwind
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) nounwind readonly
declare i1 @dx.op.isSpecialFloat.f16(i32, half) nounwind readnone

!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!5}
!0 = !{i32 1, i32 9}
!1 = !{!"cs", i32 6, i32 2}
!2 = !{null, !{!3, !4}, null, null}
!3 = !{i32 0, %class.Image* undef, !"", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!4 = !{i32 1, %class.Bytes* undef, !"", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{void ()* @main, !"main", null, !2, !{i32 4, !{i32 1, i32 1, i32 1}}}
