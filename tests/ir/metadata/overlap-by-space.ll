; An unbounded array overlaps what comes after it in its own space, and nothing in another.
; PASSES: dxil-post-optimization-validation

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
@pool = private constant [5 x i8] c"Pool\00"
@late = private constant [5 x i8] c"Late\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %pool = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 -1, i32 0, i1 false, ptr @pool)
  %again = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 -1, i32 1, i1 false, ptr @pool)
  %below = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, i1 false, ptr null)
  %apart = call %Words @llvm.dx.resource.handlefrombinding(i32 1, i32 9, i32 1, i32 0, i1 false, ptr null)
  %late = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 1, i32 0, i1 false, ptr @late) ; ERROR: resource Pool at register 4 overlaps with resource Late at register 9 in space 0
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
