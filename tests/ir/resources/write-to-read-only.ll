; A shader resource view cannot be written.

target triple = "dxil-pc-shadermodel6.6-compute"

%Table = type target("dx.RawBuffer", i32, 0, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %table = call %Table @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(%Table %table, i32 0)
  store i32 1, ptr %element ; ERROR: can only be read
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
