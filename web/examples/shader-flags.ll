; Title: Doubles and shader flags
; Group: Whole modules
; Pass: dxil-translate-metadata
; About: What the driver is told

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<double> In;
;   RWStructuredBuffer<double> Out;
;   [numthreads(32, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = 1.0L / In[i];
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", double, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", double, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", double, 0, 0) %in, i32 %i)
  %x = load double, ptr %src
  %y = fdiv double 1.0, %x
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", double, 1, 0) %out, i32 %i)
  store double %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="32,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
