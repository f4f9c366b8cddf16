; Each declaration is reported.
; PASSES: dxil-op-lower

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %a = call i32 @llvm.bswap.i32(i32 1) ; ERROR: Unsupported intrinsic llvm.bswap.i32
  %b = call double @llvm.exp2.f64(double 1.0) ; ERROR: Cannot create Exp2 operation: Invalid overload type
  call void @llvm.dx.discard(i1 true) ; ERROR: Cannot create Discard operation: Invalid stage
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
