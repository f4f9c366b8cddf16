; A variable that both sides of a branch set needs no phi round the loop. One that a side leaves alone does.
; PASSES: mem2reg
; CHECK: loop:
; CHECK-NEXT: %kept...= phi i32
; CHECK-NEXT: br i1 %c, label %then, label %else
; CHECK: join:
; CHECK: %fresh...= phi i32 [ 2, %else ], [ 1, %then ]
define i32 @sum(i1 %c, i32 %n) {
entry:
  %fresh = alloca i32
  %kept = alloca i32
  br label %loop
loop:
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %fresh
  store i32 %n, ptr %kept
  br label %join
else:
  store i32 2, ptr %fresh
  br label %join
join:
  %a = load i32, ptr %fresh
  %b = load i32, ptr %kept
  %sum = add i32 %a, %b
  %again = icmp ult i32 %sum, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}
