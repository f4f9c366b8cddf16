//! The check, on logs in which one stage is wrong on purpose, and on changes that are allowed.

use dixel::check::{Edit, Inputs, Report, Verdict, check, check_input, preview};
use dixel::{Flags, Input, Options};

const SHADER: &str = r#"target triple = "dxil-pc-shadermodel6.6-compute"
@rows = internal constant [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>]
@shared = addrspace(3) global [64 x i32] undef
@name = private constant [4 x i8] c"Out\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
  %in = call $INTS @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %out = call $RESULTS @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %x.ptr = call ptr @llvm.dx.resource.getpointer($INTS %in, i32 %id)
  %x = load i32, ptr %x.ptr
  %local = alloca [2 x i32]
  call void @llvm.memset(ptr %local, i8 1, i32 8, i1 false)
  %filled = load i32, ptr %local
  %cell.ptr = getelementptr i8, ptr @rows, i32 16
  %cell = load i32, ptr %cell.ptr
  %byte = trunc i32 %x to i8
  %signed = sext i8 %byte to i32
  %own = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %signed, ptr addrspace(3) %own
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %mirror = sub i32 63, %id
  %other = getelementptr i32, ptr addrspace(3) @shared, i32 %mirror
  %theirs = load i32, ptr addrspace(3) %other
  %sum = add i32 %filled, %cell
  %total = add i32 %sum, %theirs
  %real = sitofp i8 %byte to float
  %small = fdiv arcp float %real, 10.0
  %power = call float @llvm.exp(float %small)
  %one = insertvalue { i32, float, i32 } undef, i32 %total, 0
  %two = insertvalue { i32, float, i32 } %one, float %power, 1
  %result = call ptr @llvm.dx.resource.getpointer($RESULTS %out, i32 %id)
  store { i32, float, i32 } %two, ptr %result
  ret void
}
"#;

fn spelled_out(shader: &str) -> String {
    shader
        .replace("$INTS", r#"target("dx.RawBuffer", i32, 1, 0)"#)
        .replace("$RESULTS", r#"target("dx.RawBuffer", { i32, float, i32 }, 1, 0)"#)
}

fn checked(source: &str) -> Report {
    check(&spelled_out(source), &Options::default(), &Inputs::default()).unwrap()
}

fn log(stages: &[(&str, &str)]) -> String {
    stages.iter().map(|(pass, text)| format!("*** IR Dump After A Pass ({pass}) ***\n{text}\n")).collect()
}

/// Checks a log of harmless passes around one, `suspect`, that replaces some text.
fn with_change(shader: &str, old: &str, new: &str) -> Report {
    let before = shader.replace("%sum", "%partial");
    assert!(before.contains(old), "{old}");
    let after = before.replace(old, new);
    checked(&log(&[
        ("first", shader),
        ("rename", &before),
        ("suspect", &after),
        ("last", &after.replace("%own", "%mine")),
    ]))
}

fn verdicts(report: &Report) -> Vec<Verdict> {
    report.stages.iter().map(|stage| stage.verdict).collect()
}

#[test]
fn our_own_pipeline_changes_nothing() {
    let report = checked(SHADER);
    assert_eq!(report.verdict, Verdict::Same, "{}", report.summary);
    assert_eq!(report.stages.last().unwrap().name, "container");
}

#[test]
fn the_wrong_pass_is_named() {
    for (old, new, words) in [
        ("i8 1, i32 8", "i8 0, i32 8", "Out[0] is"),
        ("@rows, i32 16", "@rows, i32 20", "Out[0] is"),
        ("@rows, i32 16", "@rows, i32 12", "Out[0] is undef"),
        ("@rows, i32 16", "@rows, i32 32", "out-of-bounds read of 4 bytes at byte 32 of @rows"),
        ("sext i8", "zext i8", "Out["),
        ("sub i32 63, %id", "and i32 63, %id", "Out["),
        ("call void @llvm.dx.group.memory.barrier.with.group.sync()", "", "is undef"),
        ("store { i32, float, i32 } %two, ptr %result", "", "Out[0] is"),
        ("@llvm.exp(", "@llvm.exp2(", "Out["),
        ("%real, 10.0", "%real, 10.0009765625", "Out["),
        ("(i32 0, i32 1, i32 1,", "(i32 0, i32 2, i32 1,", "no buffer is bound at u2"),
        (
            "ret void",
            "call i32 @llvm.dx.resource.updatecounter($INTS %in, i8 1)\n ret void",
            "counter of u0 is 64, not 0",
        ),
    ] {
        let report = with_change(SHADER, old, new);
        assert_eq!(verdicts(&report), [Verdict::Same, Verdict::Same, Verdict::Differs, Verdict::Differs], "{new}");
        assert_eq!(report.finding.unwrap().pass, "suspect");
        let summary = report.summary;
        assert!(summary.starts_with("suspect changes the result") && summary.contains(words), "{new}: {summary}");
    }
}

#[test]
fn a_finding_has_the_buffer_the_element_and_both_values() {
    let shader = SHADER.replace("undef, i32 %total", "undef, i32 %filled");
    let report = with_change(&shader, "i8 1, i32 8", "i8 2, i32 8");
    let value = report.finding.unwrap().value.unwrap();
    assert_eq!(
        (&*value.buffer, value.index, &*value.expected, &*value.actual),
        ("Out", Some(0), "0x01010101", "0x02020202")
    );
    assert_eq!(report.preview.tables[1].wrong.as_ref().unwrap()[0], "0x02020202");
}

#[test]
fn refining_undef_and_allowed_rounding_are_no_difference() {
    for (old, new) in [
        ("{ i32, float, i32 } undef", "{ i32, float, i32 } zeroinitializer"),
        ("fdiv arcp float %real, 10.0", "fmul float %real, 0x3FB99999A0000000"),
        (
            "%power = call float @llvm.exp(float %small)",
            "%t = fmul float %small, 0x3FF7154760000000\n %power = call float @llvm.exp2(float %t)",
        ),
    ] {
        assert_eq!(with_change(SHADER, old, new).verdict, Verdict::Same, "{new}");
    }
}

#[test]
fn rounding_that_no_flag_allows_is_a_difference() {
    let exact = SHADER.replace("fdiv arcp", "fdiv").replace("float %power, 1", "float %small, 1");
    assert_eq!(
        with_change(&exact, "fdiv float %real, 10.0", "fmul float %real, 0x3FB99999A0000000").verdict,
        Verdict::Differs
    );
}

#[test]
fn inputs_that_index_past_a_vector_are_passed_over() {
    let lane = "%first = call ptr @llvm.dx.resource.getpointer($INTS %in, i32 0)\n %index = load i32, ptr %first
        %lanes = insertelement <3 x i32> zeroinitializer, i32 %x, i32 %index\n %cell = extractelement <3 x i32> %lanes, i32 1";
    let report = checked(&SHADER.replace("%cell = load i32, ptr %cell.ptr", lane));
    assert_eq!(report.verdict, Verdict::Same, "{}", report.summary);
}

#[test]
fn inputs_that_misalign_an_access_or_leave_a_typed_element_blame_no_pass() {
    for source in [
        include_str!("../../../../tests/differences/memory-negative-offset.ll"),
        include_str!("../../../../tests/differences/memory-vector3-offset.ll"),
        include_str!("../../../../tests/differences/typed-buffer-lanes.ll"),
    ] {
        let report = check(source, &Options::default(), &Inputs::default()).unwrap();
        let names_the_input = report.verdict == Verdict::NotRun && report.summary.contains(", but in the input an ");
        assert!(report.verdict == Verdict::Same || names_the_input, "{}", report.summary);
    }
}

#[test]
fn what_a_race_decides_is_not_compared() {
    let racy = SHADER.replace("%out, i32 %id", "%out, i32 0").replace("float %power, 1", "float 1.0, 1");
    let report = with_change(&racy, "%x = load i32, ptr %x.ptr", "%x = add i32 %id, 0");
    assert_eq!(report.verdict, Verdict::Same);
    assert!(report.preview.warnings[0].contains("order of threads"));
}

#[test]
fn what_could_not_be_run_is_never_the_same() {
    for (old, new, words) in [
        ("ret void\n}", "call void @sample()\n ret void\n}\n declare void @sample()", "cannot run @sample"),
        ("ret void", "br label %again\n again:\n br label %again", "did not end"),
        ("ret void", "return", "not valid IR"),
    ] {
        let report = with_change(SHADER, old, new);
        assert_eq!((report.verdict, report.stages[2].verdict), (Verdict::NotRun, Verdict::NotRun));
        assert!(report.summary.contains(words), "{}", report.summary);
    }
    let idle = checked(&SHADER.replace("store { i32, float, i32 } %two, ptr %result", ""));
    assert!(verdicts(&idle).iter().all(|&verdict| verdict == Verdict::NotRun));
}

#[test]
fn a_pass_after_one_that_could_not_be_run_shares_the_blame() {
    let report =
        checked(&log(&[("first", SHADER), ("garbled", "target nonsense"), ("next", &SHADER.replace("sext", "zext"))]));
    assert!(report.summary.starts_with("a pass from garbled to next changes the result"), "{}", report.summary);
}

#[test]
fn inputs_follow_the_seed_and_the_edits() {
    let tables = |seed, value: Option<&str>| {
        let mut inputs = Inputs::default();
        inputs.seed = seed;
        inputs.edits.extend(value.map(|value| Edit { buffer: "u0".into(), index: 63, value: value.into() }));
        preview(&spelled_out(SHADER), &Options::default(), &inputs).map(|preview| preview.tables)
    };
    assert_eq!(tables(1, None), tables(1, None));
    assert_ne!(tables(1, None), tables(2, None));
    assert_eq!(tables(1, Some("-5")).unwrap()[1].after.as_ref().unwrap()[0], "0x01010100");
    assert_eq!(tables(1, Some("five")).unwrap_err().message, "'five' in u0 is not a value of format Int32");
}

fn hlsl_checked(source: &str, flags: &str) -> Report {
    let input = Input::hlsl("main.hlsl", source, Flags::from_line(flags));
    check_input(&input, &Options::default(), &Inputs::default(), &mut |_| {}).unwrap()
}

#[test]
fn what_hlsl_leaves_open_blames_no_pass() {
    for source in [
        "float4 row; float main(uint i : I) : SV_Target { return row[i]; }",
        "struct S { float a[2]; float b[40]; }; S given;
        float main(uint i : I) : SV_Target { S s = given; s.a[0] = 1; return s.a[i % 8] + s.b[i % 40]; }",
        "float2 main(float4 a : A, float4 b : B) : SV_Target { return float2(a.x + a.y + a.z + b.x + b.y, a.y + b.y); }",
        "float4 main(float4 a : A, nointerpolation float4 b : B) : SV_Target {
            return EvaluateAttributeSnapped(a.yxwz, int2(3, -2)) + GetAttributeAtVertex(b, 1);
        }",
        "void main() {}",
    ] {
        let report = hlsl_checked(source, "-T ps_6_1");
        assert_eq!(report.verdict, Verdict::Same, "{source}: {}", report.summary);
    }
}

#[test]
fn results_beside_a_read_out_of_bounds_are_compared() {
    let source = "groupshared uint sums[8]; RWBuffer<uint> Out;
        [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
            sums[i] = i * 3; GroupMemoryBarrierWithGroupSync(); Out[i] = sums[i + 4];
        }";
    let report = hlsl_checked(source, "-T cs_6_0");
    assert_eq!(report.verdict, Verdict::Same, "{}", report.summary);
    assert!(report.preview.warnings[0].starts_with("out-of-bounds read"));
    assert_eq!(report.preview.tables[0].after.as_ref().unwrap()[3..5], ["21", "undef"]);
}

#[test]
fn a_mistake_shows_beside_a_wild_index() {
    let wild = "%far = getelementptr [2 x i32], ptr %local, i32 0, i32 %id\n %cell = load i32, ptr %far";
    let shader = SHADER.replace("%cell = load i32, ptr %cell.ptr", wild);
    assert_eq!(with_change(&shader, "i8 1, i32 8", "i8 2, i32 8").verdict, Verdict::Differs);
}

#[test]
fn a_sum_may_be_regrouped_only_under_reassoc() {
    let terms = "%t = fadd FLAGS float %real, 4096.0\n %u = fsub FLAGS float %t, 4096.0\n %power = fadd FLAGS float %u, 0x3FB99999A0000000";
    let regrouped =
        "%t = fadd float 0x3FB99999A0000000, 4096.0\n %u = fadd float %t, %real\n %power = fsub float %u, 4096.0";
    let verdict = |flags: &str, new: &str| {
        let old = terms.replace("FLAGS", flags);
        with_change(&SHADER.replace("%power = call float @llvm.exp(float %small)", &old), &old, new).verdict
    };
    assert_eq!(verdict("reassoc", regrouped), Verdict::Same);
    assert_eq!(verdict("contract", regrouped), Verdict::Differs);
    assert_eq!(verdict("reassoc", "%power = fadd float %real, 0.125"), Verdict::Differs);
}

#[test]
fn buffers_grow_to_hold_a_store() {
    let far = SHADER
        .replace("%result = call", "%far = add i32 %id, 1000\n %result = call")
        .replace("%out, i32 %id", "%out, i32 %far");
    assert_eq!(with_change(&far, "sext i8", "zext i8").verdict, Verdict::Differs);
}

#[test]
fn where_a_race_decides_everything_only_equal_bits_are_the_same() {
    let racy = SHADER
        .replace("{ i32, float, i32 } %two, ptr %result", "i32 %id, ptr %result")
        .replace("%out, i32 %id", "%out, i32 0");
    assert_eq!(checked(&racy).verdict, Verdict::Same);
    assert_eq!(with_change(&racy, "store i32 %id", "store i32 %mirror").verdict, Verdict::NotRun);
}

/// Checks a log in which a pass turns the first IR of one body into that of another: `body` with `@` replaced.
fn miscompiled(body: &str, right: &str, wrong: &str) -> Report {
    let [before, after] = [right, wrong].map(|text| {
        let source = format!(
            "RWStructuredBuffer<float> Out : register(u0); StructuredBuffer<float> In : register(t0);
            [numthreads(4, 1, 1)] void main(uint i : SV_DispatchThreadID) {{ {} }}",
            body.replace('@', text)
        );
        let input = Input::hlsl("main.hlsl", source, Flags::from_line("-T cs_6_6 -fcgl"));
        dixel::compile_input(&input, &Options::default()).text.unwrap()
    });
    checked(&log(&[("first", &before), ("suspect", &after)]))
}

#[test]
fn a_sum_that_cancels_excuses_no_more_than_its_rounding() {
    let body = "float whole = (In[i] + 12582912.0) - 12582912.0; Out[i] = whole + @;";
    assert_eq!(miscompiled(body, "1", "1000").verdict, Verdict::Differs);
}

#[test]
fn a_result_without_a_bound_is_not_taken_for_a_compared_one() {
    let body = "float whole = (In[i] + 12582912.0) - 12582912.0; Out[i] = exp2(whole) * @;";
    assert_eq!(miscompiled(body, "2", "1000").verdict, Verdict::NotRun);
    assert_eq!(miscompiled(body, "2", "2").verdict, Verdict::Same);
    let beside_another = miscompiled(&format!("{body} Out[i + 4] = 1;"), "2", "2");
    assert!(beside_another.preview.warnings.iter().any(|warning| warning.contains("without a bound")));
}

#[test]
fn a_wild_read_is_named_and_excuses_no_wild_write() {
    let body = "float a[4] = { 1, 2, 3, 4 }, b[2][2] = { 1, 2, 3, 4 };
        Out[i] = b[0][2 + i % 2]; a[@] = 7; Out[i + 4] = a[0];";
    let warnings = miscompiled(body, "1", "1").preview.warnings;
    assert_eq!(warnings, ["an index lies outside its array; what follows from that is not compared"]);
    let report = miscompiled(body, "1", "i + 9");
    assert!(report.summary.starts_with("suspect changes the result: a write lies outside"), "{}", report.summary);
}
