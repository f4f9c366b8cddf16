//! What each dialect becomes.

use crate::parse::tests::{assert_prints, reprint};

const HANDLE: &str = r#"target("dx.TypedBuffer", float, 1, 0, 0)"#;

fn function(body: &str) -> String {
    format!("define void @f(i32 %i, ptr %name) {{\n{}\nret void\n}}\n", body.replace("HANDLE", HANDLE))
}

#[test]
fn every_form_of_a_handle_gets_a_flag_and_a_name() {
    let source = function(
        "call HANDLE @llvm.dx.handle.fromBinding(i32 0, i32 19, i32 1, i32 0, i1 true)
         call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 20, i32 1, i32 0, i1 false)
         call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 22, i32 1, i32 0, ptr nonnull %name)",
    );
    assert_prints(
        &source,
        &[
            "handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 0, i32 19, i32 1, i32 0, i1 true, ptr null)",
            "(i32 0, i32 20, i32 1, i32 0, i1 false, ptr null)",
            "(i32 0, i32 22, i32 1, i32 0, i1 false, ptr nonnull %name)",
        ],
    );
    assert_eq!(reprint(&source).matches("declare").count(), 1);
}

#[test]
fn a_non_uniform_index_is_followed_through_memory_and_calls() {
    let source = function(
        "%slot = alloca [2 x i32]
         %field = getelementptr i8, ptr %slot, i32 4
         %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)
         store i32 %marked, ptr %field
         %again = getelementptr i32, ptr %slot, i32 1
         %loaded = load i32, ptr %again
         %next = call i32 @next(i32 %loaded)
         call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 9, i32 %next, ptr null)
         call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 9, i32 %i, ptr null)
         call HANDLE @llvm.dx.resource.handlefromheap(i32 %marked)",
    ) + "define i32 @next(i32 %x) {\n%y = add i32 %x, 1\nret i32 %y\n}";
    assert_prints(&source, &["i32 %next, i1 true", "i32 9, i32 %i, i1 false", "_0t(i32 %i, i1 true)", "store i32 %i,"]);
    assert!(!reprint(&source).contains("nonuniformindex"));
}

#[test]
fn padding_keeps_its_offsets() {
    let source = r#"target datalayout = "e-ve-p:32:32"
        %holder = type { target("dx.CBuffer", %buffer) }
        %buffer = type <{ float, target("dx.Padding", 12), <{ [1 x <{ i32, target("dx.Padding", 12) }>], i32 }>, <3 x float> }>
        @cb = external global %holder"#;
    let layout =
        r#"target("dx.Layout", <{ float, <{ [1 x <{ i32, [12 x i8] }>], i32 }>, <3 x float> }>, 48, 0, 16, 36)"#;
    assert_prints(source, &[layout]);
    assert_prints(r#"@cb = external global target("dx.CBuffer", { float })"#, &[r#"("dx.CBuffer", { float })"#]);
}

#[test]
fn calls_of_other_versions_become_llvm_21s() {
    let source = function(
        r#"%token = call token @llvm.experimental.convergence.entry()
         %array = alloca [3 x float]
         call void @llvm.lifetime.start.p0(ptr %array)
         call void @llvm.lifetime.end.p0(ptr %name)
         call ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t.i32(HANDLE poison, i32 0) [ "convergencectrl"(token %token) ]
         %old = call float @llvm.dx.typedBufferLoad(HANDLE poison, i32 0)
         call i32 @llvm.dx.clamp.i32(i32 %i, i32 0, i32 1)
         %cast = sitofp reassoc nnan i32 %i to float
         call void @llvm.dx.store.output.f32(i32 1, i32 2, i8 3, float %cast)"#,
    );
    assert_prints(
        &source,
        &[
            "@llvm.lifetime.start.p0(i64 12, ptr %array)",
            "@llvm.lifetime.end.p0(i64 -1, ptr %name)",
            &format!("@llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t({HANDLE} poison, i32 0)\n"),
            "%old = extractvalue { float, i1 } %2, 0",
            "@llvm.dx.sclamp.i32(",
            "%cast = sitofp i32 %i to float",
            "(i32 4, i32 1, i32 2, i8 3, i32 poison, float %cast)",
        ],
    );
    assert!(!reprint(&source).contains("token"));
}

#[test]
fn newer_memory_locations_join_inaccessible_memory() {
    assert_prints(
        "declare void @f() memory(read, inaccessiblemem: none, target_mem: none)",
        &["(read, inaccessiblemem: none)"],
    );
    assert_prints("declare void @f() memory(target_mem0: write, target_mem1: read)", &["(inaccessiblemem: readwrite)"]);
}

#[test]
fn debug_calls_become_records_unless_the_version_is_wrong() {
    let source = function("call void @llvm.dbg.value(metadata i32 %i, metadata !1, metadata !DIExpression()), !dbg !3")
        + r#"!llvm.module.flags = !{!0}
             !0 = !{i32 2, !"Debug Info Version", i32 3}
             !1 = !DILocalVariable(name: "i", scope: !2)
             !2 = distinct !DISubprogram(name: "f")
             !3 = !DILocation(line: 4, scope: !2)"#;
    assert_prints(&source, &["#dbg_value(i32 %i, !1, !DIExpression(), !3)"]);
    assert!(!reprint(&source.replace("i32 3}", "i32 1}")).contains("!DI"));
}

#[test]
fn a_scalar_alias_tag_gets_an_offset() {
    let source = function("store i32 0, ptr %name, !tbaa !0") + "!0 = !{!\"int\", !1}\n!1 = !{!\"root\"}";
    assert_prints(&source, &["!0 = !{!1, !1, i64 0}"]);
}

#[test]
fn bytes_are_integers() {
    let source = "@a = global [2 x b8] c\"ab\"\ndefine b32 @f(<2 x b5> %v) {\nb1:\n  ret b32 7\n}";
    assert_prints(source, &["[2 x i8] c\"ab\"", "define i32 @f(<2 x i5> %v)", "b1:", "ret i32 7"]);
}
