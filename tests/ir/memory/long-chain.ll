; A chain of GEPs may have more variable indices than one address holds.
; IN: 0
; OUT: 0x0700

target triple = "dxil-pc-shadermodel6.6-compute"

%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %in = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  %i.in = call ptr @llvm.dx.resource.getpointer(%Words %in, i32 0)
  %i = load i32, ptr %i.in

  %words = alloca [2 x i32]
  store i64 0, ptr %words, align 4
  %p0 = getelementptr i8, ptr %words, i32 2
  %i0 = shl i32 %i, 0
  %p1 = getelementptr i8, ptr %p0, i32 %i0
  %i1 = shl i32 %i, 1
  %p2 = getelementptr i8, ptr %p1, i32 %i1
  %i2 = shl i32 %i, 2
  %p3 = getelementptr i8, ptr %p2, i32 %i2
  %i3 = shl i32 %i, 3
  %p4 = getelementptr i8, ptr %p3, i32 %i3
  %i4 = shl i32 %i, 4
  %p5 = getelementptr i8, ptr %p4, i32 %i4
  %i5 = shl i32 %i, 5
  %p6 = getelementptr i8, ptr %p5, i32 %i5
  %i6 = shl i32 %i, 6
  %p7 = getelementptr i8, ptr %p6, i32 %i6
  %i7 = shl i32 %i, 7
  %p8 = getelementptr i8, ptr %p7, i32 %i7
  %i8 = shl i32 %i, 8
  %p9 = getelementptr i8, ptr %p8, i32 %i8
  %i9 = shl i32 %i, 9
  %p10 = getelementptr i8, ptr %p9, i32 %i9
  %i10 = shl i32 %i, 10
  %p11 = getelementptr i8, ptr %p10, i32 %i10
  %i11 = shl i32 %i, 11
  %p12 = getelementptr i8, ptr %p11, i32 %i11
  %i12 = shl i32 %i, 12
  %p13 = getelementptr i8, ptr %p12, i32 %i12
  %i13 = shl i32 %i, 13
  %p14 = getelementptr i8, ptr %p13, i32 %i13
  %i14 = shl i32 %i, 14
  %p15 = getelementptr i8, ptr %p14, i32 %i14
  %i15 = shl i32 %i, 15
  %p16 = getelementptr i8, ptr %p15, i32 %i15
  %i16 = shl i32 %i, 16
  %p17 = getelementptr i8, ptr %p16, i32 %i16
  %i17 = shl i32 %i, 17
  %p18 = getelementptr i8, ptr %p17, i32 %i17
  %i18 = shl i32 %i, 18
  %p19 = getelementptr i8, ptr %p18, i32 %i18
  %i19 = shl i32 %i, 19
  %p20 = getelementptr i8, ptr %p19, i32 %i19
  %i20 = shl i32 %i, 20
  %p21 = getelementptr i8, ptr %p20, i32 %i20
  %i21 = shl i32 %i, 21
  %p22 = getelementptr i8, ptr %p21, i32 %i21
  %i22 = shl i32 %i, 22
  %p23 = getelementptr i8, ptr %p22, i32 %i22
  %i23 = shl i32 %i, 23
  %p24 = getelementptr i8, ptr %p23, i32 %i23
  %i24 = shl i32 %i, 24
  %p25 = getelementptr i8, ptr %p24, i32 %i24
  %i25 = shl i32 %i, 25
  %p26 = getelementptr i8, ptr %p25, i32 %i25
  %i26 = shl i32 %i, 26
  %p27 = getelementptr i8, ptr %p26, i32 %i26
  %i27 = shl i32 %i, 27
  %p28 = getelementptr i8, ptr %p27, i32 %i27
  %i28 = shl i32 %i, 28
  %p29 = getelementptr i8, ptr %p28, i32 %i28
  %i29 = shl i32 %i, 29
  %p30 = getelementptr i8, ptr %p29, i32 %i29
  %i30 = shl i32 %i, 30
  %p31 = getelementptr i8, ptr %p30, i32 %i30
  %i31 = shl i32 %i, 31
  %p32 = getelementptr i8, ptr %p31, i32 %i31
  %i32 = shl i32 %i, 0
  %p33 = getelementptr i8, ptr %p32, i32 %i32
  %i33 = shl i32 %i, 1
  %p34 = getelementptr i8, ptr %p33, i32 %i33
  %i34 = shl i32 %i, 2
  %p35 = getelementptr i8, ptr %p34, i32 %i34
  %i35 = shl i32 %i, 3
  %p36 = getelementptr i8, ptr %p35, i32 %i35
  %i36 = shl i32 %i, 4
  %p37 = getelementptr i8, ptr %p36, i32 %i36
  %i37 = shl i32 %i, 5
  %p38 = getelementptr i8, ptr %p37, i32 %i37
  %i38 = shl i32 %i, 6
  %p39 = getelementptr i8, ptr %p38, i32 %i38
  %i39 = shl i32 %i, 7
  %p40 = getelementptr i8, ptr %p39, i32 %i39
  %i40 = shl i32 %i, 8
  %p41 = getelementptr i8, ptr %p40, i32 %i40
  %i41 = shl i32 %i, 9
  %p42 = getelementptr i8, ptr %p41, i32 %i41
  %i42 = shl i32 %i, 10
  %p43 = getelementptr i8, ptr %p42, i32 %i42
  %i43 = shl i32 %i, 11
  %p44 = getelementptr i8, ptr %p43, i32 %i43
  %i44 = shl i32 %i, 12
  %p45 = getelementptr i8, ptr %p44, i32 %i44
  %i45 = shl i32 %i, 13
  %p46 = getelementptr i8, ptr %p45, i32 %i45
  %i46 = shl i32 %i, 14
  %p47 = getelementptr i8, ptr %p46, i32 %i46
  %i47 = shl i32 %i, 15
  %p48 = getelementptr i8, ptr %p47, i32 %i47
  %i48 = shl i32 %i, 16
  %p49 = getelementptr i8, ptr %p48, i32 %i48
  %i49 = shl i32 %i, 17
  %p50 = getelementptr i8, ptr %p49, i32 %i49
  %i50 = shl i32 %i, 18
  %p51 = getelementptr i8, ptr %p50, i32 %i50
  %i51 = shl i32 %i, 19
  %p52 = getelementptr i8, ptr %p51, i32 %i51
  %i52 = shl i32 %i, 20
  %p53 = getelementptr i8, ptr %p52, i32 %i52
  %i53 = shl i32 %i, 21
  %p54 = getelementptr i8, ptr %p53, i32 %i53
  %i54 = shl i32 %i, 22
  %p55 = getelementptr i8, ptr %p54, i32 %i54
  %i55 = shl i32 %i, 23
  %p56 = getelementptr i8, ptr %p55, i32 %i55
  %i56 = shl i32 %i, 24
  %p57 = getelementptr i8, ptr %p56, i32 %i56
  %i57 = shl i32 %i, 25
  %p58 = getelementptr i8, ptr %p57, i32 %i57
  %i58 = shl i32 %i, 26
  %p59 = getelementptr i8, ptr %p58, i32 %i58
  %i59 = shl i32 %i, 27
  %p60 = getelementptr i8, ptr %p59, i32 %i59
  %i60 = shl i32 %i, 28
  %p61 = getelementptr i8, ptr %p60, i32 %i60
  %i61 = shl i32 %i, 29
  %p62 = getelementptr i8, ptr %p61, i32 %i61
  %i62 = shl i32 %i, 30
  %p63 = getelementptr i8, ptr %p62, i32 %i62
  %i63 = shl i32 %i, 31
  %p64 = getelementptr i8, ptr %p63, i32 %i63
  %i64 = shl i32 %i, 0
  %p65 = getelementptr i8, ptr %p64, i32 %i64
  %i65 = shl i32 %i, 1
  %p66 = getelementptr i8, ptr %p65, i32 %i65
  %last = getelementptr i8, ptr %p66, i32 3
  store i8 7, ptr %last
  %second = getelementptr i8, ptr %words, i32 4
  %x = load i32, ptr %second

  call void @llvm.dx.resource.store.rawbuffer(%Words %out, i32 0, i32 0, i32 %x)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
