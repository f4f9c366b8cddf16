; Title: A loop with two entries
; Group: Whole modules
; Pass: dixel-legalize-loops
; About: DXIL's loops have one way in

target triple = "dxil-pc-shadermodel6.6-compute"

@Out.str = private constant [4 x i8] c"Out\00"

; HLSL:
;   RWStructuredBuffer<uint> Out;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     uint y = i;
;     bool skip = i & 1;
;     do {
;       if (!skip) y *= 3;
;       skip = false;
;       y += 7;
;     } while (y < 100);
;     Out[i] = y;
;   }
; An optimizer has replaced the flag with a jump into the middle of the loop.
define void @main() #0 {
entry:
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Out.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %low = and i32 %i, 1
  %skip = icmp ne i32 %low, 0
  br i1 %skip, label %add, label %multiply

multiply:
  %factor = phi i32 [ %i, %entry ], [ %y, %add ]
  %product = mul i32 %factor, 3
  br label %add

add:
  %term = phi i32 [ %i, %entry ], [ %product, %multiply ]
  %y = add i32 %term, 7
  %again = icmp ult i32 %y, 100
  br i1 %again, label %multiply, label %done

done:
  %dst = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %i)
  store i32 %y, ptr %dst
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
