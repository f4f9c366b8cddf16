; Title: A structured buffer
; Group: Resources
; Pass: dxil-resource-access
; About: Fields become byte offsets

target triple = "dxil-pc-shadermodel6.6-compute"

%struct.Body = type { float, float }

@Bodies.str = private constant [7 x i8] c"Bodies\00"

; HLSL:
;   struct Body { float mass; float speed; };
;   RWStructuredBuffer<Body> Bodies;
;   [numthreads(64, 1, 1)]
;   void main(uint i : SV_DispatchThreadID) {
;     Bodies[i].speed += 2 / Bodies[i].mass;
;   }
define void @main() #0 {
entry:
  %bodies = call target("dx.RawBuffer", %struct.Body, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @Bodies.str)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %body = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %struct.Body, 1, 0) %bodies, i32 %i)
  %mass = load float, ptr %body, align 4
  %speed.ptr = getelementptr inbounds %struct.Body, ptr %body, i32 0, i32 1
  %speed = load float, ptr %speed.ptr, align 4
  %gain = fdiv float 2.0, %mass
  %faster = fadd float %speed, %gain
  store float %faster, ptr %speed.ptr, align 4
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" }

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
