; Exchange on a typed buffer of floats, and the operations that need a loop.
; IN: 0x3f800000
; ALSO: RWBuffer u2 1
; OUT: 0x3f800000 0x40000000 0x40600000 -3

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Floats = type target("dx.TypedBuffer", float, 1, 0, 0)

define void @main() #0 {
  %floats = call %Floats @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null)
  %words = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %float = call ptr @llvm.dx.resource.getpointer(%Floats %floats, i32 0)
  %one = atomicrmw xchg ptr %float, float 2.0 monotonic
  %two = atomicrmw fadd ptr %float, float 1.5 monotonic
  %sum = atomicrmw fmax ptr %float, float 0.0 monotonic
  %one.bits = bitcast float %one to i32
  %two.bits = bitcast float %two to i32
  %sum.bits = bitcast float %sum to i32
  call void @out(i32 0, i32 %one.bits)
  call void @out(i32 1, i32 %two.bits)
  call void @out(i32 2, i32 %sum.bits)
  %word = call ptr @llvm.dx.resource.getpointer(%Words %words, i32 3)
  store i32 6, ptr %word
  %six = atomicrmw nand ptr %word, i32 3 monotonic
  ret void
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
