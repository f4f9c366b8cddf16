; Each level makes eight calls, so the result is refused before it is made.

target triple = "dxil-pc-shadermodel6.6-compute"

define internal void @level0(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define internal void @level1(ptr %p) {
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  call void @level0(ptr %p)
  ret void
}

define internal void @level2(ptr %p) {
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  call void @level1(ptr %p)
  ret void
}

define internal void @level3(ptr %p) {
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  call void @level2(ptr %p)
  ret void
}

define internal void @level4(ptr %p) {
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  call void @level3(ptr %p)
  ret void
}

define internal void @level5(ptr %p) {
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  call void @level4(ptr %p)
  ret void
}

define internal void @level6(ptr %p) {
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  call void @level5(ptr %p)
  ret void
}

define internal void @level7(ptr %p) {
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  call void @level6(ptr %p)
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %local = alloca i32
  call void @level7(ptr %local) ; ERROR: would grow past the limit
  ret void
}
