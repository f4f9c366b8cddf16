; A vector counts as its lanes do: doubles (4), low precision (32) and 64-bit integers (1048576).
; PASSES: dxil-translate-metadata
; CHECK: !{i32 0, i64 1048612, i32 4,

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %doubles = fadd <2 x double> zeroinitializer, zeroinitializer
  %halves = fadd <2 x half> zeroinitializer, zeroinitializer
  %longs = add <2 x i64> zeroinitializer, zeroinitializer
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
