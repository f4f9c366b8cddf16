; An exported function may be called again, so its static must last.
; PASSES: globalopt
; CHECK-NOT: alloca
; CHECK: store i32 %next, ptr @count
target triple = "dxil-pc-shadermodel6.6-library"
@count = internal global i32 0
define i32 @next() {
  %old = load i32, ptr @count
  %next = add i32 %old, 1
  store i32 %next, ptr @count
  ret i32 %next
}
