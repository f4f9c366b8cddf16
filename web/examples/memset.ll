; Title: Clearing an array
; Group: Memory
; Pass: dixel-legalize-memory
; About: memset becomes one store an element

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<uint> In;
;   RWStructuredBuffer<uint> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     uint bins[4] = {0, 0, 0, 0};
;     bins[In[i] & 3] = 7;
;     Out[i] = bins[i & 3];
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %bins = alloca [4 x i32], align 4
  call void @llvm.memset.p0.i32(ptr align 4 %bins, i8 0, i32 16, i1 false)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %i)
  %x = load i32, ptr %src
  %hit = and i32 %x, 3
  %hit.ptr = getelementptr inbounds [4 x i32], ptr %bins, i32 0, i32 %hit
  store i32 7, ptr %hit.ptr, align 4
  %asked = and i32 %i, 3
  %asked.ptr = getelementptr inbounds [4 x i32], ptr %bins, i32 0, i32 %asked
  %y = load i32, ptr %asked.ptr, align 4
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
