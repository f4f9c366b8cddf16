; Offsets that are constant through a copied struct, a static, a call and a loop's phi.
; CHECK: sampleLevel...i32 1, i32 -1, i32 undef
; CHECK: sampleLevel...i32 2, i32 -2, i32 undef
; CHECK: textureLoad...i32 3, i32 0, i32 undef

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

%Texture = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)
%Sampler = type target("dx.Sampler", 0)

@table = internal global [2 x <2 x i32>] [<2 x i32> zeroinitializer, <2 x i32> <i32 2, i32 -2>]

define internal i32 @three() noinline {
  ret i32 3
}

define void @main() #0 {
entry:
  %made = alloca <{ i32, <2 x i32> }>
  %copy = alloca <{ i32, <2 x i32> }>
  %texture = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  store <{ i32, <2 x i32> }> <{ i32 1, <2 x i32> <i32 1, i32 -1> }>, ptr %made
  call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr %made, i32 12, i1 false)
  %field = getelementptr <{ i32, <2 x i32> }>, ptr %copy, i32 0, i32 1
  %local = load <2 x i32>, ptr %field
  %a = call <4 x float> @llvm.dx.resource.samplelevel(%Texture %texture, %Sampler %sampler, <2 x float> zeroinitializer, float 0.0, <2 x i32> %local)
  %a.x = extractelement <4 x float> %a, i32 0
  %a.bits = bitcast float %a.x to i32
  call void @out(i32 0, i32 %a.bits)
  %row = load i32, ptr %copy
  %place = getelementptr [2 x <2 x i32>], ptr @table, i32 0, i32 %row
  %static = load <2 x i32>, ptr %place
  %b = call <4 x float> @llvm.dx.resource.samplelevel(%Texture %texture, %Sampler %sampler, <2 x float> zeroinitializer, float 0.0, <2 x i32> %static)
  %b.x = extractelement <4 x float> %b, i32 0
  %b.bits = bitcast float %b.x to i32
  call void @out(i32 1, i32 %b.bits)
  %three = call i32 @three()
  br label %loop
loop:
  %lane = phi i32 [ %three, %entry ], [ %same, %loop ]
  %same = and i32 %lane, 7
  %offset = insertelement <2 x i32> zeroinitializer, i32 %same, i32 0
  %c = call <4 x float> @llvm.dx.resource.load.level(%Texture %texture, <2 x i32> zeroinitializer, i32 0, <2 x i32> %offset)
  %c.x = extractelement <4 x float> %c, i32 0
  %c.bits = bitcast float %c.x to i32
  call void @out(i32 2, i32 %c.bits)
  %again = icmp eq i32 %c.bits, 1
  br i1 %again, label %loop, label %done
done:
  ret void
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
