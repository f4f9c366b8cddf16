; PASSES: loop-unroll<strict>
define i32 @f(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  %again = icmp ult i32 %i, %n
  br i1 %again, label %body, label %done
body:
  %found = icmp eq i32 %i, %n
  br i1 %found, label %done, label %latch
latch:
  %next = mul i32 %i, 3
  br label %test, !llvm.loop !0 ; ERROR: the trip count depends on `n`
done:
  ret i32 %i
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.full"}
