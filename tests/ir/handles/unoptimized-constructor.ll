; Without optimization, a register number and the address of a handle are kept in locals.
; CHECK-NOT: alloca
; CHECK: @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1,

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)
@Result = internal global { %Words } poison

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %this.addr = alloca ptr
  %register.addr = alloca i32
  store ptr @Result, ptr %this.addr
  store i32 1, ptr %register.addr
  %this = load ptr, ptr %this.addr
  %register = load i32, ptr %register.addr
  %made = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 1, i32 0, i1 false, ptr null)
  %field = getelementptr { %Words }, ptr %this, i32 0, i32 0
  store %Words %made, ptr %field
  %handle = load %Words, ptr @Result
  %word = call ptr @llvm.dx.resource.getpointer(%Words %handle, i32 0)
  store i32 3, ptr %word
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
