; Handles, and pointers into a resource and into a local, cross the new header.
; IN: 1 5 6 7
; OUT: 5 6 7

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
entry:
  %local = alloca [4 x i32]
  %flag = call i32 @in(i32 0)
  %skips = trunc i32 %flag to i1
  br i1 %skips, label %jump, label %start
start:
  br label %write
jump:
  %source = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(%Words %source, i32 1)
  br label %read
write:
  %n = phi i32 [ 0, %start ], [ %m, %read ]
  %kept = phi ptr [ %local, %start ], [ %slot, %read ]
  %value = load i32, ptr %kept
  %target = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(%Words %target, i32 %n)
  store i32 %value, ptr %to
  %next = add i32 %n, 1
  %index = add i32 %n, 2
  %again = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %later = call ptr @llvm.dx.resource.getpointer(%Words %again, i32 %index)
  %goes.on = icmp ult i32 %next, 3
  br i1 %goes.on, label %read, label %done
read:
  %m = phi i32 [ 0, %jump ], [ %next, %write ]
  %from = phi ptr [ %first, %jump ], [ %later, %write ]
  %word = load i32, ptr %from
  %slot = getelementptr i32, ptr %local, i32 %m
  store i32 %word, ptr %slot
  br label %write
done:
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
