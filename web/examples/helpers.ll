; Title: Helper functions
; Group: Whole modules
; Pass: dixel-inline
; About: Calls are inlined, dead code goes

target triple = "dxil-pc-shadermodel6.6-compute"

@spare = global float 4.0, align 4
@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<float> In;
;   RWStructuredBuffer<float> Out;
;   static float spare = 4;
;   void square(inout float x) { x *= x; }
;   float unused(float x) { return x + 1; }
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     float x = In[i];
;     square(x);
;     Out[i] = x;
;   }
define hidden void @square(ptr %x.ptr) {
entry:
  %x = load float, ptr %x.ptr, align 4
  %product = fmul float %x, %x
  store float %product, ptr %x.ptr, align 4
  ret void
}

define hidden float @unused(float %x) {
entry:
  %sum = fadd float %x, 1.0
  ret float %sum
}

define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", float, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", float, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %x.addr = alloca float, align 4
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 0, 0) %in, i32 %i)
  %x = load float, ptr %src
  store float %x, ptr %x.addr, align 4
  call void @square(ptr %x.addr)
  %y = load float, ptr %x.addr, align 4
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %out, i32 %i)
  store float %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
