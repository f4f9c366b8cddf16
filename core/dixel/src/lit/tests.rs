//! Whole tests, from their RUN lines to their verdicts.

use super::*;

const MODULE: &str = r#"target triple = "dxil-pc-shadermodel6.6-library"
define <2 x float> @f(<2 x float> %v) "hlsl.export" {
  %negated = fneg <2 x float> %v
  ret <2 x float> %negated
}
"#;

fn outcomes(head: &str) -> Vec<Outcome> {
    Test::read(&format!("{head}\n{MODULE}")).unwrap().run()
}

#[track_caller]
fn assert_holds(head: &str) {
    let outcomes = outcomes(head);
    assert!(outcomes.iter().all(|outcome| outcome.verdict == Verdict::Holds), "{outcomes:#?}");
    assert!(outcomes.iter().any(|outcome| !outcome.checks.is_empty()));
}

#[test]
fn the_first_compiler_command_gives_the_options() {
    let source = "; RUN: split-file %s %t\r\n; RUN: not opt -S --mtriple dxil-x \\\r\n\
        ; RUN:   -dce -passes='function(scalarizer<a;b>)' < %s 2>&1 | FileCheck %s\r\n; RUN: llc %s";
    let options = options_from_run_line(source).unwrap();
    assert_eq!(options.triple.unwrap(), "dxil-x");
    assert_eq!(options.passes.unwrap(), "dce,function(scalarizer<a;b>)");
    assert_eq!(options_from_run_line("; RUN: llc %s -o - | FileCheck %s"), Some(Options::default()));
    assert_eq!(options_from_run_line("; RUN: clang %s\ndefine void @opt()"), None);
}

#[test]
fn a_split_test_has_a_run_for_each_part() {
    let source = "; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: opt -S good.ll|FileCheck %t/good.ll
; RUN: not opt -S %t/bad.ll 2>&1 | FileCheck %s --check-prefix=BAD
;--- good.ll
; CHECK: @f([[#@LINE+7]]
declare void @f()
;--- bad.ll
; BAD: 2:{{.*}}twiddle
twiddle";
    for source in [source.to_owned(), source.replace('\n', "\r"), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        let test = Test::read(&source).unwrap();
        assert_eq!(test.runs().iter().map(|run| run.line).collect::<Vec<_>>(), [2, 3]);
        let input = test.input(&test.runs()[0]);
        assert_eq!((input.lines().nth(5), input.lines().count()), (Some("declare void @f()"), 6));
        let [good, bad] = &test.run()[..] else { panic!() };
        assert_eq!((good.checks[0].line, good.verdict), (Some(5), Verdict::Fails));
        assert!(good.checks[0].message.as_ref().unwrap().ends_with("@LINE+7 is 8"));
        assert_eq!((bad.checks[0].line, bad.verdict), (Some(8), Verdict::Holds));
    }
}

#[test]
fn a_choice_outlives_an_edit_of_its_line() {
    let test = Test::read("; RUN: opt -dce %s\n; RUN: opt -dse %s\n; RUN: opt -dse %s -S").unwrap();
    let choices = [None, Some("opt -dse %s"), Some("opt -dse %s -S"), Some("opt -dse -gvn %s -S")];
    assert_eq!(choices.map(|command| test.choose(command)), [0, 1, 2, 2]);
}

#[test]
fn output_goes_through_pipes_and_files() {
    let head = "; RUN: opt -scalarizer %s -o %t\n; RUN: opt < %t -passes=dce | llc -o - | FileCheck %s
        ; CHECK: fsub";
    assert_holds(head);
    let passes = Test::read(head).unwrap().runs()[1].options.clone().unwrap().passes.unwrap();
    assert!(passes.starts_with("scalarizer,dce,dxil-finalize-linkage,"), "{passes}");
    assert_holds("; RUN: llc --filetype=obj %s -o - | dxil-dis -o - | FileCheck %s\n; CHECK: \"dxil-ms-dx\"");
}

#[test]
fn a_container_is_printed_as_yaml() {
    let source = r#"; RUN: llc --filetype=obj %s -o - | obj2yaml | FileCheck %s --strict-whitespace
        target triple = "dxil-pc-shadermodel6.6-compute"
        define void @go() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" {
          %h = call target("dx.RawBuffer", i64, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
          %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i64, 1, 0) %h, i32 0)
          %old = load i64, ptr %p
          %new = mul i64 %old, %old
          store i64 %new, ptr %p
          ret void
        }
        !dx.valver = !{!{i32 1, i32 8}}
        !dx.rootsignatures = !{!{ptr @go, !{!{!"DescriptorTable", i32 0, !{!"UAV", i32 2, i32 3, i32 0, i32 -1, i32 2}}}, i32 2}}
        ; CHECK:      Hash:            [ 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, {{$}}
        ; CHECK:      DXIL:            [ 0x42, 0x43,
        ; CHECK:      Int64Ops:        true
        ; CHECK:      RangesOffset:    44
        ; CHECK:      BaseShaderRegister: 3
        ; CHECK:      DATA_VOLATILE:   true
        ; CHECK:      NumThreadsY:     4
        ; CHECK:      EntryName:       go
        ; CHECK:      {{^ {8}- }}Type:            UAVStructured"#;
    let outcome = Test::read(source).unwrap().run().remove(0);
    assert_eq!((outcome.verdict, outcome.checks.len()), (Verdict::Holds, 9), "{outcome:#?}");
}

#[test]
fn a_test_that_compiles_nothing_is_its_own_input() {
    let source = "; RUN: llvm-as < %s | llvm-dis | FileCheck %s\ndeclare void @f()";
    let test = Test::read(source).unwrap();
    assert_eq!(test.input(&test.runs()[0]), source);
}

#[test]
fn a_printer_writes_to_standard_error() {
    let run = "; RUN: opt -S -passes='print<dxil-metadata>' %s";
    assert_holds(&format!("{run} 2>&1 >/dev/null | FileCheck %s\n; CHECK: Version : 6.6\n; CHECK-NOT: define"));
    assert_holds(&format!("{run} | FileCheck %s\n; CHECK-NOT: Version : 6.6\n; CHECK: define"));
}

#[test]
fn analyses_may_be_asked_for() {
    assert_holds("; RUN: opt -S -dxil-resource-type -scalarizer %s | FileCheck %s\n; CHECK: fneg float");
    let passes = "require<dxil-resource-type>,function(require<domtree>,scalarizer,verify<domtree>),invalidate<all>";
    assert_holds(&format!("; RUN: opt -S -passes='{passes}' %s | FileCheck %s\n; CHECK: fneg float"));
}

#[test]
fn what_is_missing_is_named_and_nothing_is_checked() {
    for (command, missing) in [
        ("llc --filetype=obj %s -o - | llvm-bcanalyzer", "the tool llvm-bcanalyzer"),
        ("llc --filetype=obj %s -o %t && llvm-objdump %t", "the tool llvm-objdump"),
        ("opt -S -dxil-twiddle %s", "flag -dxil-twiddle of opt"),
        ("opt -S -passes=twiddle %s -o %t; cat %t", "'twiddle'"),
        ("opt -S %S/Inputs/a.ll", "the file %S/Inputs/a.ll"),
        ("%{compile} %s", "substitution %{compile}"),
        ("opt -S %s || true", "operator ||"),
        ("not llc -mtriple=x86_64 %s -o -", "the target x86_64"),
        ("llc -march=arm %s -o -", "the target arm"),
        ("not cat %s", "the exit status of cat"),
        ("opt -S %s -o %t/a; rm -r %t; cat %t/a", "the file %t/a"),
        (&format!("opt %s{}", " | opt".repeat(300)), "256 words"),
    ] {
        let outcome = outcomes(&format!("; RUN: {command} | FileCheck %s\n; CHECK: define")).pop().unwrap();
        assert_eq!((outcome.verdict, outcome.checks.len()), (Verdict::Unsupported, 0), "{command}");
        assert!(outcome.message.as_ref().unwrap().contains(missing), "{outcome:?}");
    }
}

#[test]
fn an_unknown_intrinsic_is_named_as_missing() {
    let head = "; RUN: not opt -S %s 2>&1 | FileCheck %s\n; CHECK: error\ndefine void @g() {\ncall void @llvm.dx.tea()\nret void\n}";
    let outcome = outcomes(head).remove(0);
    assert_eq!((outcome.verdict, outcome.checks.len()), (Verdict::Unsupported, 0));
    assert_eq!(outcome.message.unwrap(), "it needs the intrinsic '@llvm.dx.tea', which Dixel lacks");
}

#[test]
fn what_an_unknown_intrinsic_spoils_is_not_judged_and_the_rest_is() {
    for output in ["-o %t", "> %t"] {
        let head = format!(
            "; RUN: opt -S %s {output}\n; RUN: cat %t > %t2\n; RUN: FileCheck %s < %t2\n; RUN: FileCheck %s < %s
            ; CHECK: define\ndefine void @g() {{\ncall void @llvm.dx.tea()\nret void\n}}"
        );
        let verdicts: Vec<Verdict> = outcomes(&head).iter().map(|outcome| outcome.verdict).collect();
        assert_eq!(verdicts, [Verdict::Unsupported, Verdict::Unsupported, Verdict::Holds], "{output}");
    }
}

#[test]
fn a_command_that_would_be_refused_fails() {
    for command in ["opt -S a.ll %s", "llc -filetype=text %s", "opt -S %s |", "obj2yaml %s"] {
        assert_eq!(outcomes(&format!("; RUN: {command}"))[0].verdict, Verdict::Fails, "{command}");
    }
}

#[test]
fn an_error_shows_its_line() {
    assert_holds("; RUN: not opt -S %s 2>&1 | FileCheck %s\n; CHECK: error:\n; CHECK-NEXT: twiddle i32\ntwiddle i32");
}

#[test]
fn the_exit_status_counts_beside_the_checks() {
    let unexpected = outcomes("; RUN: not opt -S %s | FileCheck %s\n; CHECK: define").remove(0);
    assert_eq!(unexpected.message.unwrap(), "opt should fail, and does not");
    assert_eq!((unexpected.verdict, unexpected.checks[0].verdict), (Verdict::Fails, Verdict::Holds));
    let broken = outcomes("; RUN: opt -S %s | FileCheck %s\n; CHECK: define\ntwiddle").remove(0);
    assert!(broken.message.unwrap().starts_with("opt fails") && broken.output.contains("3:1: error"));
}

#[test]
fn a_failure_that_is_meant_names_its_row() {
    let checking = |text| outcomes(&format!("; RUN: opt -S %s | FileCheck %s\n; CHECK: {text}")).remove(0).difference;
    assert_eq!(checking("@hidden_var = hidden global").unwrap().name, "unused-globals");
    assert_eq!(checking("twiddle"), None);
}
