; CHECK: atomicCompareExchange.i32(i32 79, ..., i32 1, i32 2, i32 3, i32 4, i32 5)
; CHECK: atomicBinOp.i32(i32 78, ..., i32 0, i32 1, i32 2, i32 3, i32 6)
; CHECK: atomicCompareExchange.i64(i32 79, ..., i32 7, i32 8, i32 9, i64 4, i64 5)

target triple = "dxil-pc-shadermodel6.6-compute"

%Volume = type target("dx.Texture", i32, 1, 0, 0, 4)
%Slices = type target("dx.Texture", i64, 1, 0, 0, 7)

define void @main() #0 {
  %volume = call %Volume @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %slices = call %Slices @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %voxel = call ptr @llvm.dx.resource.getpointer(%Volume %volume, <3 x i32> <i32 1, i32 2, i32 3>)
  cmpxchg ptr %voxel, i32 4, i32 5 monotonic monotonic
  atomicrmw add ptr %voxel, i32 6 monotonic
  %texel = call ptr @llvm.dx.resource.getpointer(%Slices %slices, <3 x i32> <i32 7, i32 8, i32 9>)
  cmpxchg ptr %texel, i64 4, i64 5 monotonic monotonic
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
