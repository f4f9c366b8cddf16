; LLVM: puts the field after an array of 3-vectors where clang 21 and 22 do, further on than HLSL has it
; DIXEL: the same, since the fault is already in the IR
; LIT: Feature-CBuffer-arrays Feature-CBuffer-arrays-64bit
; IN: 7
; OUT: 0 0 0 0 7 0 0 0
; STRIDE: 32

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %in, i32 0)
  %x = load i32, ptr %from
  %out = call target("dx.RawBuffer", { [1 x <3 x i32>], i32 }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %to = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", { [1 x <3 x i32>], i32 }, 1, 0) %out, i32 0)
  %field = getelementptr i8, ptr %to, i32 16
  store i32 %x, ptr %field
  ret void
}
