; PASSES: sroa,instsimplify
; CHECK-NOT: alloca
; CHECK: phi float [ %x, %entry ], [ 0.000000e+00, %other ]
; CHECK-NOT: phi
%Pair = type { i32, float }
define float @f(i1 %c, float %x) {
entry:
  %a = alloca %Pair
  %b = alloca %Pair
  %made = insertvalue %Pair { i32 1, float poison }, float %x, 1
  br i1 %c, label %done, label %other
other:
  br label %done
done:
  %chosen = phi %Pair [ %made, %entry ], [ zeroinitializer, %other ]
  store %Pair %chosen, ptr %a
  call void @llvm.memcpy.p0.p0.i32(ptr %b, ptr %a, i32 8, i1 false)
  %field = getelementptr i8, ptr %b, i32 4
  %y = load float, ptr %field
  ret float %y
}
