target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %floats = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, i1 false, ptr null)
  %words = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, i1 false, ptr null) ; ERROR: this register is used with two types
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
