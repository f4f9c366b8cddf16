; Arrays take a row for each element, and vectors a column for each lane.
; CHECK: @dx.op.loadInput.f32(i32 4, i32 0, i32 1, i8 0
; CHECK: @dx.op.loadInput.f32(i32 4, i32 0, i32 1, i8 1
; CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0
; CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1

target triple = "dxil-pc-shadermodel6.0-pixel"

define void @main() #0 {
  %rows = call [2 x <2 x float>] @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %second = extractvalue [2 x <2 x float>] %rows, 1
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <2 x float> %second)
  ret void
}

attributes #0 = { "hlsl.shader"="pixel" }

!dx.semantic.signatures = !{!0}
!0 = !{ptr @main, !{!1}, !{!2}}
!1 = !{i32 0, !"UV", i32 9, i32 0, !{i32 0, i32 1}, i32 0, i32 2, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
!2 = !{i32 0, !"SV_Target", i32 9, i32 16, !{i32 0}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}
