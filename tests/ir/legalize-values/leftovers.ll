; What clang 22 and 23 add to every module, and constants that the validator refuses.
; PASSES: dixel-legalize-values
; CHECK-NOT: @kept
; CHECK: fadd float 0x7FF0000000000000, 0x7FF8000000000000
; CHECK-NOT: errno

target triple = "dxil-pc-shadermodel6.0-compute"

@kept = internal global i32 0
@llvm.compiler.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"

define float @f() {
  %log = call float @llvm.log2.f32(float 0x7FF0000000000000)
  %angle = call float @llvm.asin.f32(float 0x7FF0000000000000)
  %sum = fadd float %log, %angle
  ret float %sum
}

!llvm.errno.tbaa = !{}
