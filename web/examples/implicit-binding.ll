; Title: Implicit bindings
; Group: Resources
; Pass: dxil-resource-implicit-binding
; About: A buffer gets the first free register

target triple = "dxil-pc-shadermodel6.6-compute"

@Old.str = private constant [4 x i8] c"Old\00"
@New.str = private constant [4 x i8] c"New\00"

; HLSL:
;   RWStructuredBuffer<uint> Old : register(u0);
;   RWStructuredBuffer<uint> New;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     New[i] = Old[i] + 1;
;   }
define void @main() #0 {
entry:
  %old = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Old.str)
  %new = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @New.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %old, i32 %i)
  %x = load i32, ptr %src
  %y = add i32 %x, 1
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %new, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
