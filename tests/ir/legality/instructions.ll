; PASSES: dixel-check-legality

target triple = "dxil-pc-shadermodel6.6-compute"

@small = addrspace(3) global i32 undef
@big = addrspace(3) global [8192 x i32] undef ; ERROR: limited to 32 KiB

declare void @elsewhere()

define void @main() #0 {
  %slots = alloca [2 x i32]
  %grid = alloca [2 x [2 x i32]] ; ERROR: arrays in DXIL have one dimension
  %past = getelementptr [2 x i32], ptr %slots, i32 0, i32 2 ; ERROR: outside its object
  %wide = load i16, ptr %slots ; ERROR: at another type
  %address = ptrtoint ptr %slots to i32 ; ERROR: between pointers and integers
  %byte = trunc i32 %address to i8 ; ERROR: type 'i8' is not legal here
  %pair = insertelement <2 x i32> zeroinitializer, i32 %address, i32 0 ; ERROR: DXIL has no vectors
  %vague = add i32 %address, undef ; ERROR: undefined value
  %old = atomicrmw add ptr %slots, i32 1 seq_cst ; ERROR: only on group-shared memory
  %either = select i1 true, ptr addrspace(3) @small, ptr addrspace(3) @big ; ERROR: must lead to one global
  call void @elsewhere() ; ERROR: only a library may call
  ret void
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
