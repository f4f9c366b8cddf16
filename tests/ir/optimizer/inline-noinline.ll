; PASSES: inline
; CHECK-NOT: @small
; CHECK: call i32 @kept(i32 %x)
target triple = "dxil-pc-shadermodel6.6-library"
define internal i32 @small(i32 %x) {
  ret i32 %x
}
define internal i32 @kept(i32 %x) noinline {
  %y = call i32 @small(i32 %x)
  ret i32 %y
}
define i32 @f(i32 %x) {
  %y = call i32 @small(i32 %x)
  %z = call i32 @kept(i32 %y)
  ret i32 %z
}
