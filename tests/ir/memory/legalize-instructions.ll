; What LLVM's dxil-legalize gets right comes out as it does there.
; PASSES: dxil-legalize
; CHECK: %1 = add nsw i32 %small, 1
; CHECK-NEXT: %2 = srem i32 %1, 8
; CHECK-NEXT: ret i32 %2
; CHECK: %1 = lshr i64 %wide, 32
; CHECK-NEXT: %2 = trunc i64 %1 to i32
; CHECK-NEXT: insertelement <2 x i32> %pair, i32 %2, i32 0
; CHECK: %gep = getelementptr half, ptr %halves, i32 0
; CHECK-NEXT: store half 0xH0000, ptr %gep, align 2
; CHECK: getelementptr inbounds [2 x half], ptr %halves, i32 0, i32 1
; CHECK: load float, ptr getelementptr inbounds ([2 x float], ptr @floats, i32 0, i32 1)

@floats = global [2 x float] zeroinitializer

define i32 @signed_bytes(i32 %small) {
  %byte = trunc nsw i32 %small to i8
  %next = add nsw i8 %byte, 1
  %rest = srem i8 %next, 8
  %wide = sext i8 %rest to i32
  ret i32 %wide
}

define <2 x i32> @high_word(i64 %wide, <2 x i32> %pair) {
  %frozen = freeze i64 %wide
  %words = bitcast i64 %frozen to <2 x i32>
  %high = extractelement <2 x i32> %words, i64 1
  %result = insertelement <2 x i32> %pair, i32 %high, i64 0
  ret <2 x i32> %result
}

define float @byte_offsets() {
  %halves = alloca [2 x half]
  call void @llvm.memset.p0.i32(ptr %halves, i8 0, i32 4, i1 false)
  %second = getelementptr inbounds i8, ptr %halves, i32 2
  store half 1.0, ptr %second
  %value = load float, ptr getelementptr inbounds (i8, ptr @floats, i32 4)
  ret float %value
}
