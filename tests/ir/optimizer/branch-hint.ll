; PASSES: default<O3>
; CHECK: br i1 %c, label %then, label %done, !hlsl.controlflow.hint
define i32 @f(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %done, !hlsl.controlflow.hint !0
then:
  %y = add i32 %x, 1
  br label %done
done:
  %result = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %result
}
!0 = !{!"hlsl.controlflow.hint", i32 1}
