//! `dixel run` and `dixel check`.

use crate::program::Scratch;

const SHADER: &str = r#"target triple = "dxil-pc-shadermodel6.6-compute"
@table = internal constant [2 x i32] [i32 10, i32 20]
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %data = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %data, i32 0)
  %index = load i32, ptr %first
  %entry = getelementptr [2 x i32], ptr @table, i32 0, i32 %index
  %value = load i32, ptr %entry
  store i32 %value, ptr %first
  ret void
}
"#;

/// A folder with the shader, and a pipeline in which it looks up `index` and should find 20.
fn scratch(index: &str) -> Scratch {
    let pipeline = format!(
        "Buffers: [{{Name: Data, Format: Int32, Data: [{index}]}}, {{Name: Twenty, Format: Int32, Data: [20]}}]
DescriptorSets: [{{Resources: [{{Name: Data, Kind: RWStructuredBuffer, DirectXBinding: {{Register: 0}}}}]}}]
Results: [{{Result: Lookup, Rule: BufferExact, Actual: Data, Expected: Twenty}}]"
    );
    let wrong = SHADER.replace("i32 20]", "i32 21]");
    let log = format!("*** IR Dump After One (one) ***\n{SHADER}*** IR Dump After Two (two) ***\n{wrong}");
    Scratch::with(&[("a.ll", SHADER.as_bytes()), ("p.yaml", pipeline.as_bytes()), ("a.log", log.as_bytes())])
}

#[test]
fn ir_and_its_container_run_alike() {
    let folder = scratch("1");
    folder.output("llc --filetype=obj a.ll -o a.dxo");
    assert_eq!(folder.output("run p.yaml a.ll"), "Data: [20]\nPASS Lookup\n");
    assert!(folder.output("run --json p.yaml a.dxo").contains(r#""Data":["14000000"]"#));
}

#[test]
fn a_failed_rule_exits_with_1_and_still_prints_the_buffers() {
    let done = scratch("0").run("run p.yaml a.ll", b"");
    assert_eq!(String::from_utf8_lossy(&done.stdout), "Data: [10]\nFAIL Lookup: Data[0] is 10, not 20\n");
    assert_eq!(done.status.code(), Some(1));
}

#[test]
fn errors_point_into_the_shader_or_the_pipeline() {
    let fault = scratch("2").error("run p.yaml a.ll");
    assert!(fault.contains("out-of-bounds read") && fault.contains("a.ll:8:"), "{fault}");
    assert!(scratch("one").error("run p.yaml a.ll").contains("p.yaml:1:"));
}

#[test]
fn the_check_succeeds_only_if_every_stage_is_the_same() {
    let folder = scratch("1");
    assert!(folder.output("check a.ll --seed 3").contains("give the same results"));
    let done = folder.run("check a.log --pipeline p.yaml", b"");
    assert!(String::from_utf8_lossy(&done.stdout).ends_with("two changes the result: Data[0] is 21, not 20\n"));
    assert_eq!(done.status.code(), Some(1));
    assert_eq!(scratch("2").run("check a.ll --pipeline p.yaml", b"").status.code(), Some(1));
}

#[test]
fn a_container_is_checked_as_its_ir() {
    let scratch = Scratch::with(&[("a.ll", SHADER.as_bytes())]);
    scratch.output("llc --filetype=obj a.ll -o a.dxo");
    assert!(scratch.output("check --json a.dxo").contains(r#""verdict":"same""#));
}

#[test]
fn the_entry_of_a_pipeline_is_compiled_or_else_named() {
    let source = "RWBuffer<int> Data : register(u0);
        [numthreads(1, 1, 1)] void main() { Data[0] = 1; }
        [numthreads(1, 1, 1)] void other() { Data[0] = 2; }";
    let pipeline = "Shaders: [{Stage: COMPUTE, Entry: other}]\nBuffers: [{Name: Data, Format: Int32, Data: [0]}]
DescriptorSets: [{Resources: [{Name: Data, Kind: RWBuffer, DirectXBinding: {Register: 0}}]}]";
    let folder = Scratch::with(&[("a.hlsl", source.as_bytes()), ("p.yaml", pipeline.as_bytes())]);
    assert_eq!(folder.output("run p.yaml a.hlsl -T cs_6_0"), "Data: [2]\n");
    assert!(folder.output("check --json --pipeline p.yaml a.hlsl -T cs_6_0").contains(r#""after":["2"]"#));
    let done = folder.run("run p.yaml a.hlsl -T cs_6_0 -E main", b"");
    assert_eq!(done.stdout, b"Data: [1]\n");
    assert!(String::from_utf8_lossy(&done.stderr).contains("`Entry: other` is ignored"));
}

#[test]
fn flags_for_hlsl_are_refused_beside_anything_else() {
    let folder = scratch("1");
    folder.output("llc --filetype=obj a.ll -o a.dxo");
    for command in ["run p.yaml a.ll -O1", "run p.yaml a.dxo -O1", "check --against a.dxo a.ll -O1"] {
        assert!(folder.error(command).contains("is not HLSL, so it cannot take -O1"), "{command}");
    }
}
