; The size of a lifetime marker is no 64-bit operation.
; PASSES: dxil-translate-metadata
; CHECK-NOT: i32 0, i64

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %local = alloca i32
  call void @llvm.lifetime.start(i64 4, ptr %local)
  call void @llvm.lifetime.end(i64 4, ptr %local)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
