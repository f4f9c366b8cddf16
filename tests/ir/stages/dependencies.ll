; B.x follows the view's id. B.y follows A.x through a branch, and A.y through memory. A.z reaches nothing.
; VALIDATOR: 1.8
; CHECK: !{[6 x i32] [i32 3, i32 2, i32 1, i32 2, i32 2, i32 0]}

target triple = "dxil-pc-shadermodel6.1-vertex"

declare i32 @dixel.op.ViewID.i32()

define void @main() "hlsl.shader"="vertex" {
entry:
  %slots = alloca [2 x i32]
  %x = call i32 @llvm.dx.load.input.i32(i32 0, i32 0, i8 0, i32 poison)
  %y = call i32 @llvm.dx.load.input.i32(i32 0, i32 0, i8 1, i32 poison)
  %z = call i32 @llvm.dx.load.input.i32(i32 0, i32 0, i8 2, i32 poison)
  %slot = getelementptr [2 x i32], ptr %slots, i32 0, i32 1
  store i32 %y, ptr %slot
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %then, label %end
then:
  %kept = load i32, ptr %slot
  br label %end
end:
  %chosen = phi i32 [ %kept, %then ], [ 7, %entry ]
  %view = call i32 @dixel.op.ViewID.i32()
  call void @llvm.dx.store.output.i32(i32 0, i32 0, i8 0, i32 %view)
  call void @llvm.dx.store.output.i32(i32 0, i32 0, i8 1, i32 %chosen)
  ret void
}

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1}, !{!2}}
!1 = !{i32 0, !"A", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 3, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 0, !"B", i32 5, i32 0, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
