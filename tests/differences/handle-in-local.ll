; LLVM: refuses a handle that is loaded from a local variable
; DIXEL: forwards the handle that was stored there, as LLVM does since August 2025
; LIT: DirectX/ForwardHandleAccesses/alloca.ll
; LIT-FAILS: Load of "buf" is not a global resource handle
; PASSES: dxil-forward-handle-accesses
; CHECK-NOT: call void @llvm.lifetime
; CHECK: @llvm.dx.resource.updatecounter...(... %out, i8 1)

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %local = alloca %Words
  call void @llvm.lifetime.start(i64 4, ptr %local)
  store %Words %out, ptr %local
  %copy = load %Words, ptr %local
  %count = call i32 @llvm.dx.resource.updatecounter(%Words %copy, i8 1)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
