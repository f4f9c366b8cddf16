; Only one side of a branch uses the variable, but the loop brings what it stored round to the next iteration.
; PASSES: mem2reg
; CHECK: call void @use(i32 %last.
declare void @use(i32)
declare i32 @next()
declare i1 @test()
define void @f() {
entry:
  %last = alloca i32
  br label %loop
loop:
  %wanted = call i1 @test()
  br i1 %wanted, label %then, label %latch
then:
  %old = load i32, ptr %last
  call void @use(i32 %old)
  %new = call i32 @next()
  store i32 %new, ptr %last
  br label %latch
latch:
  %again = call i1 @test()
  br i1 %again, label %loop, label %done
done:
  ret void
}
