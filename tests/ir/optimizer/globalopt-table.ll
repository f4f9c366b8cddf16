; PASSES: sroa,globalopt
; CHECK: @steps.table = internal unnamed_addr constant [3 x i32] [i32 1, i32 4, i32 9]
; CHECK-NOT: store
; CHECK: getelementptr [3 x i32], ptr @steps.table, i32 0, i32 %i
define i32 @f(i32 %i) {
  %steps = alloca [3 x i32]
  store [3 x i32] [i32 1, i32 4, i32 9], ptr %steps
  %at = getelementptr [3 x i32], ptr %steps, i32 0, i32 %i
  %step = load i32, ptr %at
  ret i32 %step
}
