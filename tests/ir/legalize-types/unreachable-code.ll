; Code that never runs may use a value before defining it.
; PASSES: dixel-legalize-types
; CHECK-NOT: i7
; CHECK-NOT: insertvalue

define i32 @f() {
  ret i32 0
never:
  %a = add i7 %b, 1
  %b = mul i7 %a, %b
  %pair = insertvalue { i7, i7 } %pair, i7 %b, 0
  %field = extractvalue { i7, i7 } %pair, 0
  %wide = zext i7 %field to i32
  ret i32 %wide
}
