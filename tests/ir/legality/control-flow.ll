; PASSES: dixel-check-legality

target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  br i1 true, label %left, label %right
left:
  br i1 true, label %right, label %forever
right:
  br i1 true, label %left, label %done ; ERROR: a single entry
forever:
  br label %forever ; ERROR: a way out
done:
  call void @main() ; ERROR: no recursion
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
