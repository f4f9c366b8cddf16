; LLVM: writes a subprogram's compile unit where its function belongs, and tags locals DW_TAG_variable; DXC's verifier refuses both
; DIXEL: links subprograms, functions and compile units as LLVM 3.7 does, and uses its tags
; LIT: dxil-dis/di-subprogram.ll
; LIT-FAILS: isOptimized: true, function: !0, variables:
; CHECK: define void @f(i32 %x)

target triple = "dxil-pc-shadermodel6.6-library"

define void @f(i32 %x) "hlsl.export" !dbg !3 {
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_HLSL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3, file: !1, line: 1)
!6 = !DILocation(line: 1, scope: !3)
