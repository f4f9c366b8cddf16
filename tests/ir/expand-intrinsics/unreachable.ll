; Edges that lead only to `unreachable` go, and a hint goes with its condition.
; PASSES: dixel-expand-intrinsics
; CHECK: entry:
; CHECK-NEXT: switch i32 %k, label %done [
; CHECK-NEXT: i32 0, label %checked
; CHECK-NEXT: i32 3, label %acts
; CHECK-NEXT: ]
; CHECK: checked:
; CHECK-NEXT: br label %done
; CHECK: store i32 1, ptr %p
; CHECK-NEXT: ret i32 0
; CHECK-NOT: unreachable

define i32 @f(i32 %k, ptr %p) {
entry:
  %small = icmp ult i32 %k, 9
  call void @llvm.assume(i1 %small)
  switch i32 %k, label %never [
    i32 0, label %checked
    i32 1, label %toward
    i32 3, label %acts
    i32 2, label %done
  ]
checked:
  %bad = icmp eq i32 %k, 7
  br i1 %bad, label %toward, label %done
acts:
  store i32 1, ptr %p
  br label %never
toward:
  br label %never
never:
  unreachable
done:
  %result = phi i32 [ 1, %entry ], [ 2, %checked ]
  ret i32 %result
}
