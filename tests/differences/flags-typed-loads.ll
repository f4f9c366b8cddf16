; LLVM: asks for additional UAV formats on a load from a read-only buffer, and misses rasterizer order and status checks
; DIXEL: sets the flags that the validator computes
; CHECK: !{i32 0, i64 266240}

target triple = "dxil-pc-shadermodel6.6-pixel"

%Table = type target("dx.TypedBuffer", <2 x float>, 0, 0, 0)
%Ordered = type target("dx.TypedBuffer", i32, 1, 1, 0)

define void @main() "hlsl.shader"="pixel" "hlsl.numthreads"="1,1,1" {
entry:
  %table = call %Table @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %ordered = call %Ordered @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %loaded = call { <2 x float>, i1 } @llvm.dx.resource.load.typedbuffer(%Table %table, i32 0)
  %is.mapped = extractvalue { <2 x float>, i1 } %loaded, 1
  %word = zext i1 %is.mapped to i32
  call void @llvm.dx.resource.store.typedbuffer(%Ordered %ordered, i32 0, i32 %word)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
