; LLVM: tests the class of a half with an operation that newer validators refuse below shader model 6.9
; DIXEL: tests it as a float
; LIT: Feature-HLSLLib-isinf.16
; IN: 31744 32256 1 1024
; OUT: 1 1 0 1

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %infinite.word = call i32 @in(i32 0)
  %infinite.bits = trunc i32 %infinite.word to i16
  %infinite = bitcast i16 %infinite.bits to half
  %infinite.test = call i1 @llvm.dx.isinf.f16(half %infinite)
  %infinite.result = zext i1 %infinite.test to i32
  call void @out(i32 0, i32 %infinite.result)
  %nan.word = call i32 @in(i32 1)
  %nan.bits = trunc i32 %nan.word to i16
  %nan = bitcast i16 %nan.bits to half
  %nan.test = call i1 @llvm.dx.isnan.f16(half %nan)
  %nan.result = zext i1 %nan.test to i32
  call void @out(i32 1, i32 %nan.result)
  %subnormal.word = call i32 @in(i32 2)
  %subnormal.bits = trunc i32 %subnormal.word to i16
  %subnormal = bitcast i16 %subnormal.bits to half
  %subnormal.test = call i1 @llvm.is.fpclass.f16(half %subnormal, i32 264)
  %subnormal.result = zext i1 %subnormal.test to i32
  call void @out(i32 2, i32 %subnormal.result)
  %normal.word = call i32 @in(i32 3)
  %normal.bits = trunc i32 %normal.word to i16
  %normal = bitcast i16 %normal.bits to half
  %normal.test = call i1 @llvm.is.fpclass.f16(half %normal, i32 264)
  %normal.result = zext i1 %normal.test to i32
  call void @out(i32 3, i32 %normal.result)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 1}
