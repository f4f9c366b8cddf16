; An array of structs with a variable index becomes one array for each lane that is touched.
; PASSES: sroa,instsimplify
; CHECK: %items.1.0 = alloca [4 x float]
; CHECK-NEXT: %items.1.1 = alloca [4 x float]
; CHECK-NOT: alloca
; CHECK: getelementptr inbounds [4 x float], ptr %items.1.1, i32 0, i32 %j
%Item = type { i32, <2 x float> }
define float @f(i32 %i, i32 %j, <2 x float> %v) {
  %items = alloca [4 x %Item]
  %slot = getelementptr [4 x %Item], ptr %items, i32 0, i32 %i, i32 1
  store <2 x float> %v, ptr %slot
  %lane = getelementptr [4 x %Item], ptr %items, i32 0, i32 %j, i32 1, i32 1
  %y = load float, ptr %lane
  ret float %y
}
