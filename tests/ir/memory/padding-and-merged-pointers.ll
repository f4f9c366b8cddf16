; The arrays are fields of one struct. A pointer walks the second lanes of one up to its end, and another is chosen.
; IN: 2
; OUT: 1299 2 9 7

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Tile = type { [1300 x <3 x i32>], [1300 x <3 x i32>], i32 }

@tile = addrspace(3) global %Tile undef

define void @main() #0 {
entry:
  %i = call i32 @in(i32 0)
  store i32 7, ptr addrspace(3) getelementptr (%Tile, ptr addrspace(3) @tile, i32 0, i32 2)
  br label %walk
walk:
  %lane = phi ptr addrspace(3) [ getelementptr (i8, ptr addrspace(3) @tile, i32 4), %entry ], [ %next, %walk ]
  %count = phi i32 [ 0, %entry ], [ %more, %walk ]
  store i32 %count, ptr addrspace(3) %lane
  %more = add i32 %count, 1
  %next = getelementptr i8, ptr addrspace(3) %lane, i32 16
  %again = icmp ult ptr addrspace(3) %next, getelementptr (i8, ptr addrspace(3) @tile, i32 20800)
  br i1 %again, label %walk, label %done
done:
  %last = load i32, ptr addrspace(3) getelementptr (%Tile, ptr addrspace(3) @tile, i32 0, i32 0, i32 1299, i32 1)
  call void @out(i32 0, i32 %last)
  %first = getelementptr %Tile, ptr addrspace(3) @tile, i32 0, i32 0, i32 %i
  %second = getelementptr %Tile, ptr addrspace(3) @tile, i32 0, i32 1, i32 %i
  %is.two = icmp eq i32 %i, 2
  %chosen = select i1 %is.two, ptr addrspace(3) %second, ptr addrspace(3) %first
  store <3 x i32> <i32 8, i32 9, i32 10>, ptr addrspace(3) %chosen
  %kept = load <3 x i32>, ptr addrspace(3) %first
  %two = extractelement <3 x i32> %kept, i32 1
  call void @out(i32 1, i32 %two)
  %nine = load i32, ptr addrspace(3) getelementptr (%Tile, ptr addrspace(3) @tile, i32 0, i32 1, i32 2, i32 1)
  call void @out(i32 2, i32 %nine)
  %seven = load i32, ptr addrspace(3) getelementptr (%Tile, ptr addrspace(3) @tile, i32 0, i32 2)
  call void @out(i32 3, i32 %seven)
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
