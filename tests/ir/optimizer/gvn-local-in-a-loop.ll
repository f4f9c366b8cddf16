; All accesses of the array are inside the loop. The load at the top sees the last iteration's store, so the one
; after the branch is no repeat of it, but the one on the side without a store is.
; PASSES: gvn
; CHECK: %first = load
; CHECK-NOT: %same = load
; CHECK: %second = load
define i32 @carry(i1 %c, i32 %i, i32 %n) {
entry:
  %array = alloca [4 x i32]
  %slot = getelementptr [4 x i32], ptr %array, i32 0, i32 %i
  br label %loop
loop:
  %first = load i32, ptr %slot
  br i1 %c, label %then, label %else
then:
  store i32 %n, ptr %slot
  br label %join
else:
  %same = load i32, ptr %slot
  br label %join
join:
  %picked = phi i32 [ 1, %then ], [ %same, %else ]
  %second = load i32, ptr %slot
  %part = add i32 %first, %second
  %sum = mul i32 %part, %picked
  %again = icmp ult i32 %sum, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}
