; LLVM: gives a vector of three lanes in a group-shared struct 16 bytes, and so passes the limit of 32 KiB
; DIXEL: drops the padding that no access touches, if the variables do not fit with it
; IN: 1000 2
; OUT: 6 7 3 0 8

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Pair = type <{ <3 x i32>, <3 x i32>, i32 }>

@pairs = external addrspace(3) global [1024 x %Pair], align 16
@points = external addrspace(3) global [300 x <3 x i32>], align 16

define void @main() #0 {
  %local = alloca %Pair
  %i = call i32 @in(i32 0)
  %lane = call i32 @in(i32 1)
  call void @llvm.memset.p3.i32(ptr addrspace(3) @points, i8 0, i32 4800, i1 false)
  store %Pair <{ <3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>, i32 7 }>, ptr %local
  %pair = getelementptr [1024 x %Pair], ptr addrspace(3) @pairs, i32 0, i32 %i
  call void @llvm.memcpy.p3.p0.i32(ptr addrspace(3) %pair, ptr %local, i32 36, i1 false)
  %chosen = getelementptr %Pair, ptr addrspace(3) %pair, i32 0, i32 1, i32 %lane
  %six = load i32, ptr addrspace(3) %chosen
  call void @out(i32 0, i32 %six)
  %seven = atomicrmw add ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @pairs, i32 36032), i32 1 monotonic
  call void @out(i32 1, i32 %seven)
  %bytes = shl i32 %lane, 4
  %point = getelementptr i8, ptr addrspace(3) @points, i32 %bytes
  call void @llvm.memcpy.p3.p3.i32(ptr addrspace(3) align 16 %point, ptr addrspace(3) %pair, i32 16, i1 false)
  %second = load <3 x i32>, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @points, i32 32), align 16
  %three = extractelement <3 x i32> %second, i32 2
  call void @out(i32 2, i32 %three)
  %zero = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @points, i32 4792)
  call void @out(i32 3, i32 %zero)
  %whole = load %Pair, ptr addrspace(3) %pair
  %eight = extractvalue %Pair %whole, 2
  call void @out(i32 4, i32 %eight)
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
