; Title: A table of structs
; Group: Memory
; Pass: dixel-legalize-memory
; About: Structs become an array of cells

target triple = "dxil-pc-shadermodel6.6-compute"

%struct.Step = type { i32, float }

@steps = internal constant [2 x %struct.Step] [%struct.Step { i32 3, float 0.5 }, %struct.Step { i32 5, float 0.25 }], align 4
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   struct Step { uint count; float size; };
;   static const Step steps[2] = {
;     {3, 0.5}, {5, 0.25}};
;   RWStructuredBuffer<float> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Step step = steps[i & 1];
;     Out[i] = step.count * step.size;
;   }
define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %step = alloca %struct.Step, align 4
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %which = and i32 %i, 1
  %chosen = getelementptr inbounds [2 x %struct.Step], ptr @steps, i32 0, i32 %which
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %step, ptr align 4 %chosen, i32 8, i1 false)
  %count = load i32, ptr %step, align 4
  %size.ptr = getelementptr inbounds i8, ptr %step, i32 4
  %size = load float, ptr %size.ptr, align 4
  %times = uitofp i32 %count to float
  %y = fmul float %times, %size
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
