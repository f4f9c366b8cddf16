; LLVM: keeps a loop with several entries, which the validator refuses
; DIXEL: gives it one header, which switches to the entry that was meant
; Duff's device adds up the first 7 of the words that follow.
; IN: 7 1 2 4 8 16 32 64 128
; OUT: 127

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() #0 {
entry:
  %words = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %count = call i32 @in(i32 0)
  %rest = urem i32 %count, 3
  switch i32 %rest, label %three [ i32 2, label %two
                                   i32 1, label %one ]
three:
  %i3 = phi i32 [ 1, %entry ], [ %i, %one ]
  %sum3 = phi i32 [ 0, %entry ], [ %sum, %one ]
  %word3 = call i32 @in(i32 %i3)
  %next3 = add i32 %i3, 1
  %more3 = add i32 %sum3, %word3
  br label %two
two:
  %i2 = phi i32 [ 1, %entry ], [ %next3, %three ]
  %sum2 = phi i32 [ 0, %entry ], [ %more3, %three ]
  %place2 = call ptr @llvm.dx.resource.getpointer(%Words %words, i32 %i2)
  %word2 = load i32, ptr %place2
  %next2 = add i32 %i2, 1
  %more2 = add i32 %sum2, %word2
  br label %one
one:
  %sum1 = phi i32 [ 0, %entry ], [ %more2, %two ]
  %i1 = phi i32 [ 1, %entry ], [ %next2, %two ]
  %word1 = call i32 @in(i32 %i1)
  %i = add i32 %i1, 1
  %sum = add i32 %sum1, %word1
  %again = icmp ule i32 %i, %count
  br i1 %again, label %three, label %done
done:
  call void @out(i32 0, i32 %sum)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
