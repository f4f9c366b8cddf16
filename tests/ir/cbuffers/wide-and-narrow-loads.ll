; One load can span rows, and a lane or a byte can be chosen at run time.
; IN: 2 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115
; OUT: 104 110 108
; ALSO: ConstantBuffer b0

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%Buffer = type target("dx.CBuffer", target("dx.Layout", <{ [2 x i32], <4 x i32> }>, 48, 0, 32))

@Constants.cb = global %Buffer poison
@pair = external addrspace(2) global [2 x i32]
@lanes = external addrspace(2) global <4 x i32>

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %buffer = call %Buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store %Buffer %buffer, ptr @Constants.cb
  %i.at = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.at
  %both = load i64, ptr addrspace(2) @pair, align 4
  %high = lshr i64 %both, 32
  %second = trunc i64 %high to i32
  %lane.at = getelementptr i32, ptr addrspace(2) @lanes, i32 %i
  %lane = load i32, ptr addrspace(2) %lane.at
  %offset = sub i32 %i, 2
  %byte.at = getelementptr i8, ptr addrspace(2) @lanes, i32 %offset
  %byte = load i8, ptr addrspace(2) %byte.at
  %byte.word = zext i8 %byte to i32
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %second)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %lane)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 2, i32 0, i32 %byte.word)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
!hlsl.cbs = !{!1}
!1 = !{ptr @Constants.cb, ptr addrspace(2) @pair, ptr addrspace(2) @lanes}
