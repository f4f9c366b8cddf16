; Stores to group-shared vectors and arrays of them reach flat arrays, and other arrays are not touched.
; PASSES: dxil-data-scalarization,scalarizer<load-store>,dxil-flatten-arrays
; CHECK: @plain = global [2 x i32]
; CHECK: @cube.scalarized.1dim = addrspace(3) global [24 x float] zeroinitializer, align 16
; CHECK: @single.scalarized = external addrspace(3) global [2 x i32]
; CHECK: store float 3.000000e+00, ptr addrspace(3) getelementptr ([24 x float], ... i32 0, i32 5), align 8
; CHECK: store i32 %pair.i0, ptr addrspace(3) @single.scalarized, align 8
; CHECK: store i32 %pair.i1, ptr addrspace(3) getelementptr ([2 x i32], ... i32 0, i32 1), align 4

@plain = global [2 x i32] [i32 1, i32 2]
@cube = addrspace(3) global [2 x [2 x [2 x <3 x float>]]] zeroinitializer, align 16
@single = external addrspace(3) global <2 x i32>

define void @fill(<2 x i32> %pair) {
  store <3 x float> <float 1.0, float 2.0, float 3.0>, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @cube, i32 16)
  store <2 x i32> %pair, ptr addrspace(3) @single
  ret void
}
