; Title: A static that needs code
; Group: Whole modules
; Pass: dixel-legalize-symbols
; About: The entry point calls the constructors

target triple = "dxil-pc-shadermodel6.6-compute"

@lane = internal global i32 0, align 4
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @set_lane, ptr null }]
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   RWStructuredBuffer<uint> Out;
;   static uint lane = WaveGetLaneIndex();
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Out[i] = lane;
;   }
define internal void @set_lane() {
entry:
  %index = call i32 @llvm.dx.wave.getlaneindex()
  store i32 %index, ptr @lane, align 4
  ret void
}

define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %y = load i32, ptr @lane, align 4
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
