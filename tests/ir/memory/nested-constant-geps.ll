; Constant GEPs within GEPs follow their global through both changes of type.
; CHECK: getelementptr ([12 x i32], ptr @cube.scalarized.1dim, i32 0, i32 11)
; IN: 1
; OUT: 12 11

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

@cube = internal constant [2 x [2 x <3 x i32>]] [
  [2 x <3 x i32>] zeroinitializer,
  [2 x <3 x i32>] [<3 x i32> <i32 7, i32 8, i32 9>, <3 x i32> <i32 10, i32 11, i32 12>]
]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %x = load i32, ptr getelementptr (<3 x i32>, ptr getelementptr ([2 x <3 x i32>], ptr getelementptr ([2 x [2 x <3 x i32>]], ptr @cube, i32 0, i32 1), i32 0, i32 1), i32 0, i32 2)
  %lane = getelementptr <3 x i32>, ptr getelementptr (i8, ptr @cube, i32 48), i32 0, i32 %i
  %y = load i32, ptr %lane

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 1, i32 0, i32 %y)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
