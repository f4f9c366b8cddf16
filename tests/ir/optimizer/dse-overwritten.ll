; PASSES: dse<overwritten>
; CHECK-NOT: store i32 1
; CHECK: store i32 2
; CHECK: store i32 3
@cell = internal addrspace(3) global i32 undef
define void @f() {
  store i32 1, ptr addrspace(3) @cell
  store i32 2, ptr addrspace(3) @cell
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  store i32 3, ptr addrspace(3) @cell
  ret void
}
