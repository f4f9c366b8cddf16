; A call that passes only numbers is valid DXIL. A block that nothing reaches goes.
; CHECK: define internal i32 @twice
; CHECK: call i32 @twice
; CHECK-NOT: dead:
; IN: 4
; OUT: 8

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define hidden i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %n.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %n = load i32, ptr %n.in

  %doubled = call i32 @twice(i32 %n)
  br label %exit
dead:
  %vector = add <2 x i32> %vector, splat (i32 1)
  br label %exit
exit:
  %x = phi i32 [ %doubled, %entry ], [ 0, %dead ]

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
