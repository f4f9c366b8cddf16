; DXIL has no call stack.

target triple = "dxil-pc-shadermodel6.6-compute"

define internal void @ping() {
  call void @pong()
  ret void
}

define internal void @pong() {
  call void @ping() ; ERROR: DXIL has no recursion
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @ping()
  ret void
}
