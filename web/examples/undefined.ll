; Title: A value that is never set
; Group: Operations
; Pass: dixel-legalize-values
; About: The validator refuses undef

target triple = "dxil-pc-shadermodel6.6-compute"

@In.str = private constant [3 x i8] c"In\00"
@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   StructuredBuffer<uint> In;
;   RWStructuredBuffer<uint> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     uint x, loaded = In[i];
;     if (i < 8) x = loaded;
;     Out[i] = x * (i < 8);
;   }
define void @main() #0 {
entry:
  %in = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @In.str)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %src = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 0, 0) %in, i32 %i)
  %loaded = load i32, ptr %src
  %is.early = icmp ult i32 %i, 8
  %x = select i1 %is.early, i32 %loaded, i32 undef
  %weight = zext i1 %is.early to i32
  %y = mul i32 %x, %weight
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
