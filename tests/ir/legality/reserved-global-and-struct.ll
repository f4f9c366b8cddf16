; Lowering needs both names for itself.
; CHECK: %_dx.types.ResRet.i32 = type { float, i32 }
; CHECK: @_dx.op.unary.f32 =
; IN: 1
; OUT: 5

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%dx.types.ResRet.i32 = type { float, i32 }

@dx.op.unary.f32 = internal constant [2 x float] [float 1.0, float -5.0]
@pair = addrspace(3) global %dx.types.ResRet.i32 undef

define void @main() #0 {
  %x = call i32 @in(i32 0)
  %item = getelementptr [2 x float], ptr @dx.op.unary.f32, i32 0, i32 %x
  %signed = load float, ptr %item
  %size = call float @llvm.fabs.f32(float %signed)
  %whole = fptoui float %size to i32
  store i32 %whole, ptr addrspace(3) getelementptr (%dx.types.ResRet.i32, ptr addrspace(3) @pair, i32 0, i32 1)
  %back = load i32, ptr addrspace(3) getelementptr (%dx.types.ResRet.i32, ptr addrspace(3) @pair, i32 0, i32 1)
  call void @out(i32 0, i32 %back)
  ret void
}

define internal i32 @in(i32 %index) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  %word = load i32, ptr %place
  ret i32 %word
}

define internal void @out(i32 %index, i32 %word) {
  %buffer = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer(%Words %buffer, i32 %index)
  store i32 %word, ptr %place
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
