; A pointer's number survives a round trip through an integer.
; PASSES: dixel-legalize-memory
; CHECK: %pair.cells = alloca [2 x i32]
; CHECK-NOT: ptrtoint
; CHECK: %next = add i32 16, 4
; CHECK-NOT: inttoptr
; CHECK: %second = load i32

define i32 @second() {
  %pair = alloca [2 x i32]
  %number = ptrtoint ptr %pair to i32
  %next = add i32 %number, 4
  %pointer = inttoptr i32 %next to ptr
  %second = load i32, ptr %pointer
  ret i32 %second
}
