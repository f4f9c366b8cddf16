; Odd lanes skip the top of the loop, and still meet the even ones at the wave operation in each of two turns.
; PASSES: dixel-legalize-loops
; CHECK: top.entries:
; CHECK: switch i32 ..., label %top [
; CHECK-NEXT: label %count
; CHECK: count:
; CHECK: countbits
; CHECK-NOT: countbits(i1 true)

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
entry:
  %lane = call i32 @llvm.dx.thread.id(i32 0)
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %count, label %top
top:
  %before = phi i32 [ 0, %entry ], [ %total, %count ]
  br label %count
count:
  %so.far = phi i32 [ 0, %entry ], [ %before, %top ]
  %lanes = call i32 @llvm.dx.wave.active.countbits(i1 true)
  %total = add i32 %so.far, %lanes
  %again = icmp ult i32 %total, 8
  br i1 %again, label %top, label %done
done:
  call void @out(i32 %lane, i32 %total)
  ret void
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" }
