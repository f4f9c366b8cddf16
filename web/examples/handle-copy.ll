; Title: A handle in a variable
; Group: Resources
; Pass: dxil-forward-handle-accesses
; About: Loads of a handle are forwarded

target triple = "dxil-pc-shadermodel6.6-compute"

@Out = internal global target("dx.RawBuffer", i32, 1, 0) poison, align 4
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   RWStructuredBuffer<uint> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     RWStructuredBuffer<uint> copy = Out;
;     copy[i] = i;
;   }
define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %copy = alloca target("dx.RawBuffer", i32, 1, 0), align 4
  store target("dx.RawBuffer", i32, 1, 0) %out, ptr @Out, align 4
  %global = load target("dx.RawBuffer", i32, 1, 0), ptr @Out, align 4
  store target("dx.RawBuffer", i32, 1, 0) %global, ptr %copy, align 4
  %local = load target("dx.RawBuffer", i32, 1, 0), ptr %copy, align 4
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %local, i32 %i)
  store i32 %i, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
