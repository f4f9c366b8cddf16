; A handle inside a struct that is loaded and stored as a whole, in a global that is assigned twice.
; IN: 9
; OUT: 0 9

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
%View = type { i32, %Words }

@Current = internal global %Words poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %local = alloca %View
  store %Words %in, ptr @Current
  %source = load %Words, ptr @Current
  %x.at = call ptr @llvm.dx.resource.getpointer(%Words %source, i32 0)
  %x = load i32, ptr %x.at
  store %Words %out, ptr @Current
  %current = load %Words, ptr @Current
  %view = insertvalue %View { i32 1, %Words poison }, %Words %current, 1
  store %View %view, ptr %local
  %again = load %View, ptr %local
  %index = extractvalue %View %again, 0
  %handle = extractvalue %View %again, 1
  %word = call ptr @llvm.dx.resource.getpointer(%Words %handle, i32 %index)
  store i32 %x, ptr %word
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
