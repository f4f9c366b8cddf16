; PASSES: sroa
; CHECK: alloca { i32, float }
declare void @fill(ptr)
define i32 @f() {
  %pair = alloca { i32, float }
  call void @fill(ptr %pair)
  %first = load i32, ptr %pair
  ret i32 %first
}
