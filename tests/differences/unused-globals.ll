; LLVM: keeps unused globals and the functions that only dead functions call
; DIXEL: makes unused external globals internal, and removes them with globaldce, as later versions of LLVM do
; PASSES: dxil-finalize-linkage,globaldce
; LIT: DirectX/finalize_linkage.ll DirectX/scalar-data.ll
; LIT-FAILS: @hidden_var = hidden global
; LIT-FAILS: @groushared3dArrayofVectors.scalarized.1dim = local_unnamed_addr
; CHECK-NOT: @unused
; CHECK: @table = internal constant
; CHECK: @used = hidden global
; CHECK-NOT: @unused
; CHECK: define internal i32 @helper
; CHECK: define i32 @exported
; CHECK: define void @main

@unused.shared = addrspace(3) global [3 x <4 x i32>] zeroinitializer
@unused.declared = external global i32
@table = private constant [2 x i32] [i32 1, i32 2]
@used = hidden global i32 1

define hidden void @unused.inner() {
  ret void
}

define hidden void @unused.outer() {
  call void @unused.inner()
  ret void
}

define hidden i32 @helper() {
  %first = load i32, ptr @table
  store i32 %first, ptr @used
  ret i32 %first
}

define i32 @exported() {
  %result = call i32 @helper()
  ret i32 %result
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
