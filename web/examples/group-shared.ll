; Title: A group-shared tile
; Group: Memory
; Pass: dxil-flatten-arrays
; About: Two dimensions become one

target triple = "dxil-pc-shadermodel6.6-compute"

@tile = addrspace(3) global [4 x [4 x float]] undef, align 4
@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<float> In;
;   RWStructuredBuffer<float> Out;
;   groupshared float tile[4][4];
;   [numthreads(16, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     uint row = (i >> 2) & 3, col = i & 3;
;     tile[row][col] = In[i];
;     GroupMemoryBarrierWithGroupSync();
;     Out[i] = tile[col][row];
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %in, i32 %i)
  %x = load float, ptr %src
  %high = lshr i32 %i, 2
  %row = and i32 %high, 3
  %col = and i32 %i, 3
  %mine = getelementptr inbounds [4 x [4 x float]], ptr addrspace(3) @tile, i32 0, i32 %row, i32 %col
  store float %x, ptr addrspace(3) %mine, align 4
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %mirror = getelementptr inbounds [4 x [4 x float]], ptr addrspace(3) @tile, i32 0, i32 %col, i32 %row
  %y = load float, ptr addrspace(3) %mirror, align 4
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %y, ptr %dst
  ret void
}

attributes #0 = { convergent "hlsl.shader"="compute" "hlsl.numthreads"="16,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
