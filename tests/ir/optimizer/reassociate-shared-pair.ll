; PASSES: reassociate,gvn
; CHECK: %ab = mul i32 %a, %b
; CHECK-NEXT: %acb = mul i32 %ab, %c
; CHECK-NEXT: %result = xor
define i32 @f(i32 %a, i32 %b, i32 %c) {
  %ab = mul i32 %a, %b
  %ac = mul i32 %a, %c
  %acb = mul i32 %ac, %b
  %result = xor i32 %ab, %acb
  ret i32 %result
}
