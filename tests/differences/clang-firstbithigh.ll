; LLVM: counts from the top bit for clang 21's `firstbithigh`, which lacks the subtraction that HLSL needs
; DIXEL: the same, since the fault is already in the IR
; LIT: Feature-HLSLLib-firstbithigh.16
; IN: 8
; OUT: 28

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %x = load i32, ptr %from
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0)
  %bit = call i32 @llvm.dx.firstbituhigh(i32 %x)
  store i32 %bit, ptr %to
  ret void
}
