; A store is seen past a branch and past a store to another element, but not past a barrier.
; PASSES: gvn
; CHECK-NOT: %before = load
; CHECK: %after = load
; CHECK: add i32 %x, %after
@tile = internal addrspace(3) global [2 x i32] undef
@other = internal addrspace(3) global i32 undef
define i32 @f(i1 %c, i32 %x) {
entry:
  store i32 %x, ptr addrspace(3) @tile
  store i32 0, ptr addrspace(3) getelementptr ([2 x i32], ptr addrspace(3) @tile, i32 0, i32 1)
  br i1 %c, label %then, label %done
then:
  store i32 1, ptr addrspace(3) @other
  br label %done
done:
  %before = load i32, ptr addrspace(3) @tile
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %after = load i32, ptr addrspace(3) @tile
  %sum = add i32 %before, %after
  ret i32 %sum
}
