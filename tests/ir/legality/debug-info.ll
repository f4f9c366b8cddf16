; Debug information goes to a part of its own, and changes nothing in the program.
; IN: 0
; OUT: 7

target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" !dbg !2 {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null), !dbg !3
  %id = call i32 @llvm.dx.thread.id(i32 0), !dbg !3
    #dbg_value(i32 %id, !6, !DIExpression(), !3)
  %slot = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id), !dbg !3
  store i32 7, ptr %slot, !dbg !3
  ret void, !dbg !3
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "main.hlsl", directory: "")
!2 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 1, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocation(line: 2, scope: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 7, !"Dwarf Version", i32 4}
!6 = !DILocalVariable(name: "id", scope: !2, file: !1, line: 1, type: !7)
!7 = !DIBasicType(name: "uint", size: 32, encoding: DW_ATE_unsigned)
!8 = !DISubroutineType(types: !{null})
