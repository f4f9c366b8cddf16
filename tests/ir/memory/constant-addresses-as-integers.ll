; Differences of pointers with constant ends, in a phi too, and the dangling pointer of an empty slice.
; UNRUNNABLE: ptrtoint
; IN: 1
; OUT: 12 4 16 6

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@table = internal constant [4 x i32] [i32 5, i32 6, i32 7, i32 8]

define void @main() #0 {
entry:
  %x = call i32 @in(i32 0)
  %p = getelementptr i32, ptr @table, i32 %x
  %at = ptrtoint ptr %p to i32
  %left = sub i32 ptrtoint (ptr getelementptr (i8, ptr @table, i32 16) to i32), %at
  call void @out(i32 0, i32 %left)
  %is.empty = icmp eq i32 %x, 0
  br i1 %is.empty, label %empty, label %join
empty:
  br label %join
join:
  %start = phi i32 [ 0, %empty ], [ ptrtoint (ptr @table to i32), %entry ]
  %slice = phi ptr [ inttoptr (i32 4 to ptr), %empty ], [ %p, %entry ]
  %done = sub i32 %at, %start
  call void @out(i32 1, i32 %done)
  call void @out(i32 2, i32 sub (i32 ptrtoint (ptr getelementptr (i8, ptr @table, i32 16) to i32), i32 ptrtoint (ptr @table to i32)))
  %item = load i32, ptr %slice
  call void @out(i32 3, i32 %item)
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
