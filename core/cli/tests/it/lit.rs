//! `dixel lit`, `dixel reduce`, and LLVM's passes alone.

use crate::program::Scratch;

const TEST: &str = r#"; RUN: opt -S -scalarizer %s | FileCheck %s --check-prefix=SPLIT
; RUN: opt -S %s | FileCheck %s --check-prefix=SPLIT
; RUN: opt %s | llvm-dis | FileCheck %s --check-prefix=SPLIT
; SPLIT: fneg float
target triple = "dxil-pc-shadermodel6.6-library"
define <2 x float> @f(<2 x float> %v) "hlsl.export" {
  %negated = fneg <2 x float> %v
  ret <2 x float> %negated
}
"#;

fn scratch() -> Scratch {
    Scratch::with(&[("a.ll", TEST.as_bytes())])
}

#[test]
fn each_run_line_gets_a_verdict() {
    let done = scratch().run("lit a.ll", b"");
    let report = String::from_utf8(done.stdout).unwrap();
    assert_eq!(done.status.code(), Some(1));
    for line in ["a.ll:1: holds", "a.ll:4: FAILS: SPLIT: fneg", "a.ll:3: UNSUPPORTED", "tool llvm-dis", "1 failed"] {
        assert!(report.contains(line), "{line} is not in {report}");
    }
}

#[test]
fn run_lines_can_be_chosen() {
    let folder = scratch();
    assert!(folder.output("lit a.ll --run -scalarizer").ends_with("1 passed, 0 failed, 0 unsupported\n"));
    assert!(folder.error("lit a.ll --run twiddle").contains("no such RUN line"));
}

#[test]
fn the_passes_that_dixel_adds_can_be_left_out() {
    let log = |flags| scratch().run(&format!("llc a.ll -o - -print-after-all{flags}"), b"").stderr;
    let [whole, alone] = ["", " -llvm-passes-only"].map(|flags| String::from_utf8(log(flags)).unwrap());
    assert!(whole.contains("(dixel-") && !alone.contains("(dixel-") && alone.contains("(dxil-op-lower)"), "{alone}");
}

#[test]
fn hlsl_is_reduced_to_hlsl() {
    let main = b"#include \"a.h\"\nfloat main(float x : X) : SV_Target { float y = x * 3; return bent(x) + y; }";
    let folder = Scratch::with(&[("a.hlsl", main), ("a.h", b"float bent(float x) { return cos(x); }")]);
    folder.output("reduce a.hlsl -T ps_6_0 --pattern unary.f32 -o small.hlsl");
    assert!(!String::from_utf8(folder.read("small.hlsl")).unwrap().contains("* 3"));
    assert!(folder.output("dxc -T ps_6_0 small.hlsl").contains("unary.f32(i32 12"));
}
