target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-pc-shadermodel6.6-library"

%Pair = type { i32, [2 x float] }
%0 = type <{ half, <2 x double> }>
%Hidden = type opaque

@table = private unnamed_addr constant [3 x i32] [i32 1, i32 -2, i32 3], align 4
@"odd name" = internal global %Pair { i32 7, [2 x float] [float 1.5, float 0x3FB99999A0000000] }, section "data"
@shared = hidden addrspace(3) global [4 x i32] poison
@0 = weak_odr global %0 <{ half 0xH3C00, <2 x double> <double -0.0, double undef> }>
@text = constant [3 x i8] c"a\22\00"
@wide = global i128 -18446744073709551617
@address = global ptr getelementptr inbounds ([3 x i32], ptr @table, i32 0, i32 2)
@outside = external global %Hidden

declare signext i16 @variadic(ptr captures(none) readonly align 8, ...) nounwind memory(argmem: read) "key"="value"

define float @memory(i32 %index, i1 %choice, ptr %output) {
entry:
  %array = alloca [4 x float], align 16
  %pair = alloca %Pair
  call void @llvm.lifetime.start.p0(ptr %array)
  store float 1.0, ptr %array
  %element = getelementptr inbounds float, ptr %array, i32 %index
  %field = getelementptr %Pair, ptr %pair, i32 0, i32 1
  store volatile i32 5, ptr %element, !dx.precise !0
  br i1 %choice, label %other, label %join
other:
  br label %join
join:
  %either = phi ptr [ %element, %entry ], [ %field, %other ]
  %loaded = load float, ptr %either
  %old = atomicrmw umax ptr addrspace(3) @shared, i32 %index monotonic
  %swap = cmpxchg weak ptr addrspace(3) @shared, i32 %old, i32 0 release acquire
  %swapped = extractvalue { i32, i1 } %swap, 1
  %atomic = load atomic i32, ptr @table syncscope("singlethread") acquire, align 4
  store atomic i32 %atomic, ptr %output seq_cst, align 4
  fence acq_rel
  %short = tail call signext i16 (ptr, ...) @variadic(ptr nonnull %pair, i64 -9223372036854775808, float %loaded)
  ret float %loaded
}

define <2 x float> @values(<2 x float> %0, i32 %n) noinline willreturn {
  br label %late
early:
  %sum = add nuw nsw i32 %next, %next
  %exact = lshr exact i32 %sum, 1
  %joined = or disjoint i32 %exact, 1
  %frozen = freeze i32 %joined
  %record = insertvalue %Pair undef, i32 %frozen, 0
  switch i32 %frozen, label %never [
    i32 -1, label %late
    i32 4, label %done
  ]
late:
  %count = phi i32 [ %n, %1 ], [ %sum, %early ]
  %next = sdiv i32 %count, 3
  br label %early, !dx.controlflow.hints !1
never:
  unreachable
done:
  %negated = fneg nnan nsz <2 x float> %0
  %less = fcmp fast ult <2 x float> %negated, zeroinitializer
  %least = select <2 x i1> %less, <2 x float> %negated, <2 x float> %0
  %lane = extractelement <2 x float> %least, i64 1
  %real = uitofp nneg i32 %next to float
  %both = insertelement <2 x float> poison, float %real, i32 0
  %mixed = shufflevector <2 x float> %both, <2 x float> %least, <2 x i32> <i32 3, i32 poison>
  ret <2 x float> %mixed
}

define void @described(i32 %x) !dbg !5 {
  %copy = alloca i32
    #dbg_declare(ptr %copy, !9, !DIExpression(), !10)
    #dbg_value(i32 %x, !9, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !10)
    #dbg_value(i32 %x, !9, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !10)
  store i32 %x, ptr %copy, !dbg !10
  ret void, !dbg !11
}

!entries = !{!2}
!llvm.dbg.cu = !{!3}
!llvm.module.flags = !{!12}

!0 = !{i32 1}
!1 = distinct !{!1, !"dx.controlflow.hints", i32 1}
!2 = !{ptr @memory, null, !0, ptr @table}
!3 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !4, emissionKind: FullDebug)
!4 = !DIFile(filename: "sample.hlsl", directory: "")
!5 = distinct !DISubprogram(name: "described", scope: !4, file: !4, line: 3, type: !6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition, unit: !3, retainedNodes: !13)
!6 = !DISubroutineType(types: !7)
!7 = !{null, !8}
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocalVariable(name: "x", arg: 1, scope: !5, file: !4, line: 3, type: !8)
!10 = !DILocation(line: 3, column: 20, scope: !5)
!11 = !DILocation(line: 4, scope: !5)
!12 = !{i32 2, !"Debug Info Version", i32 3}
!13 = !{!9}
