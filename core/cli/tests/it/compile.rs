//! `llc` and `opt`: flags, files, streams and failures.

use crate::program::Scratch;

const SHADER: &[u8] = include_bytes!("../../../../tests/packages/consumer/shader.ll");

fn scratch() -> Scratch {
    Scratch::with(&[("a.ll", SHADER), ("bad.ll", b"define void @f() {\n  rett void\n}\n"), ("kept.dxo", b"old")])
}

#[test]
fn files_and_streams_give_the_same_container() {
    let scratch = scratch();
    scratch.output("llc -filetype=obj a.ll");
    assert!(scratch.read("a.dxo").starts_with(b"DXBC"));
    assert_eq!(scratch.run("llc --filetype obj", SHADER).stdout, scratch.read("a.dxo"));
    let text = String::from_utf8_lossy(SHADER).replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(scratch.run("llc -filetype=obj - -o -", &utf16).stdout, scratch.read("a.dxo"));
}

#[test]
fn a_level_stands_for_its_default_pipeline() {
    let scratch = scratch();
    let log = |flag| String::from_utf8(scratch.run(&format!("opt -S {flag} a.ll -print-changed"), b"").stderr).unwrap();
    assert_eq!(log("-O3"), log("-passes=default<O3>"));
    assert!(log("-O3").contains("(reassociate)") && !log("-O2").contains("(reassociate)"));
}

#[test]
fn an_error_shows_its_place_and_leaves_the_output_alone() {
    let scratch = scratch();
    let said = scratch.error("llc -filetype=obj bad.ll -o kept.dxo");
    assert!(said.contains("bad.ll:2:3") && said.contains("rett void"), "{said}");
    assert_eq!(scratch.read("kept.dxo"), b"old");
    assert_eq!(std::fs::read_dir(scratch.0.path()).unwrap().count(), 3);
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    let scratch = scratch();
    for (line, words) in [
        ("llc missing.ll", "cannot read missing.ll"),
        ("llc a.ll -o no/such/folder.s", "cannot write"),
        ("llc a.ll -frobnicate", "frobnicate"),
        ("llc a.ll -stop-after=sroa", "no pass called 'sroa'"),
        ("llc a.ll -shader-model=5.1", "not a shader model"),
        ("llc a.ll -validator-version=new", "not a validator version"),
        ("llc a.ll -mtriple=x86_64-linux", "not DirectX"),
        ("opt a.ll -passes=soar", "unknown pass name 'soar'"),
    ] {
        assert!(scratch.error(line).contains(words), "{line}");
    }
}

#[test]
fn a_pipeline_can_be_cut_in_two() {
    let scratch = scratch();
    scratch.output("llc a.ll -stop-after=scalarizer -o half.ll");
    scratch.output("llc half.ll -start-after=scalarizer -verify-each -filetype=obj -o halves.dxo");
    scratch.output("llc a.ll -filetype=obj");
    assert_eq!(scratch.read("halves.dxo"), scratch.read("a.dxo"));
}

#[test]
fn the_target_can_be_replaced() {
    let text = scratch().output("llc a.ll -shader-model=cs_6_2 --validator-version=1.6 -o -");
    assert!(text.contains("!{!\"cs\", i32 6, i32 2}") && text.contains("@dx.op.createHandle("), "{text}");
    assert!(text.contains("!{i32 1, i32 6}"), "{text}");
}

#[test]
fn dumps_go_to_standard_error() {
    let banners = |flags: &str| -> Vec<String> {
        let done = scratch().run(&format!("opt -disable-output -dce -dxil-resource-access {flags}"), SHADER);
        assert_eq!(done.stdout, b"");
        String::from_utf8(done.stderr).unwrap().lines().filter(|line| line.starts_with("***")).map(Into::into).collect()
    };
    let [before, after] = ["Before", "After"].map(|when| format!("*** IR Dump {when} Dead Code Elimination (dce)"));
    let changed = "*** IR Dump After DXIL Resource Access (dxil-resource-access) ***";
    assert_eq!(banners("-print-before=dce -print-after=dxil-resource-access"), [&format!("{before} ***"), changed]);
    assert_eq!(banners("-print-after-all -print-module-scope"), [&format!("{after} ***"), changed]);
    assert_eq!(
        banners("-print-changed"),
        ["*** IR Dump At Start ***", &format!("{after} omitted because no change ***"), changed]
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let scratch = scratch();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = scratch.command("opt -S a.ll").stdout(writer).output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}
