use std::cell::Cell;

use crate::{Compiled, Files, Options, Phase, compile};

#[derive(Default)]
struct Folder<'a> {
    files: &'a [(&'a str, &'a str)],
    reads: Cell<usize>,
}

impl Files for Folder<'_> {
    fn read(&self, path: &str) -> Option<String> {
        self.reads.set(self.reads.get() + 1);
        self.files.iter().find(|(name, _)| *name == path).map(|(_, text)| (*text).to_owned())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let inside = self.files.iter().filter_map(|(name, _)| name.strip_prefix(folder));
        inside.filter_map(|rest| rest.trim_start_matches('/').split('/').next()).map(str::to_owned).collect()
    }
}

fn run(source: &str, files: &[(&str, &str)], options: Options) -> Compiled {
    let options = Options { keeps_preprocessed: true, last_phase: Phase::Preprocess, ..options };
    compile("src/main.hlsl", source, &Folder { files, ..Folder::default() }, &options)
}

/// The output on one line, then each diagnostic after its line and column.
fn summary(compiled: &Compiled) -> String {
    let lines = compiled.preprocessed.iter().flatten().map(|(line, _)| line.trim().to_owned());
    let diagnostics = compiled.diagnostics.iter().map(|diagnostic| {
        let place = compiled.sources.place(diagnostic.span).unwrap();
        format!("[{}:{} {}]", place.presumed_line, place.column, diagnostic.message)
    });
    lines.filter(|line| !line.is_empty() && !line.starts_with("#line")).chain(diagnostics).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(summary(&run(source, &[], Options::default())), expected);
}

#[test]
fn an_undecodable_character_passes_only_where_nothing_reads_it() {
    check("a // \u{fffd}\n/* \u{fffd} */ b\n#if 0\n\u{fffd}\n#endif", "a b");
    for line in ["int caf\u{fffd};", "string \"\u{fffd}\";", "#define\u{fffd}A", "#line 1\"\u{fffd}\""] {
        let said = summary(&run(&format!("\n{line}"), &[], Options::default()));
        assert!(said.ends_with(&format!("[2:8 {}]", dixel_ir::parse::UNDECODABLE)), "{said}");
    }
    assert!(summary(&run("#include <\u{fffd}>", &[], Options::default())).contains("[1:10 this character is not"));
}

#[test]
fn results_are_scanned_again_but_no_macro_recurses() {
    check("#define A B + A\n#define B A\nA", "A + A");
    check("#define F(x) x * G\n#define G(x) F(x)\nF(2)(9)", "2 * 9 * G");
    check("#define SELF SELF x\n#define ID(a) a\nID(ID(SELF))", "SELF x");
    check("#define F(x) <x>\n#define CALL F\nCALL\n(1) F + F", "<1> F + F");
    check("#define F(x) x\n#define NONE\nF NONE (1) F((a, b))", "F (1) (a, b)");
    check("#define F(a, b) a b\nF(\n#ifdef F\n1\n#else\n2\n#endif\n, 3)", "1 3");
}

#[test]
fn pasting_and_stringizing_take_arguments_as_written() {
    let defines = "#define N 3\n#define CAT(a, b) a##b\n#define JOIN(a, b) CAT(a, b)\n#define S(x) #x\n";
    check(&format!("{defines}CAT(t, N) JOIN(t, N) CAT(, N) CAT(N,) CAT(,) CAT(+, =) CAT(1., 5f)"), "tN t3 3 3 += 1.5f");
    check(&format!("{defines}S( N  +/**/\n\"a\\n\" ) S()"), r#""N + \"a\\n\"" """#);
    check("#define T(a, b, c) x a##b##c y\nT(1,,3) T(,,) T(p q,r,s t)", "x 13 y x y x p qrs t y");
    check(&format!("{defines}CAT(a, +)"), "a+ [5:1 pasting formed 'a+', an invalid preprocessing token]");
    let legacy = Options { legacy_macro_expansion: true, ..Options::default() };
    assert_eq!(summary(&run(&format!("{defines}CAT(t, N)"), &[], legacy)), "t3");
}

#[test]
fn variadic_macros_take_the_rest() {
    check("#define V(a, ...) a:__VA_ARGS__:#__VA_ARGS__\nV(1, 2, 3) V(1)", r#"1:2, 3:"2, 3" 1: :"""#);
    check("#define V(a, rest...) f(a, ## rest)\nV(1) V(1, 2)", "f(1) f(1, 2)");
}

#[test]
fn conditions_follow_c() {
    let holds = [
        "1 + 2 * 3 == 7 && (8 >> 1 | 1) == 5 && -7 / 2 == -3 && ~0 == -1",
        "-1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0 && 0xffffffffffffffff > 0",
        "1 || 1 / 0",
        "defined ONE && defined(ONE) && !defined TWO && HAS_ONE && !unknown && true",
        "'a' == 97 && 010 == 8 && __HLSL_VERSION == 2021 && __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY",
    ];
    for condition in holds {
        check(&format!("#define ONE\n#define HAS_ONE defined(ONE)\n#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
    check("#if 0\n#if (\ndon't /*\n#else\n#endif\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b");
    check("#if 0\n/*\n#endif */ \"/*\"\n#endif\na", "a");
}

#[test]
fn files_may_be_saved_in_any_way() {
    let clean = "#define LONG(a) \\\n  a + /* one\n two */ 1 // three \\\n four\nLO\\\nNG(x) <\\ \n< __LINE__\n";
    for end in ["\n", "\r\n", "\r"] {
        check(&format!("\u{feff}{}\u{1a}", clean.replace('\n', end)), "x + 1 << 7");
    }
    check("a\u{a0}b", "a b");
}

#[test]
fn includes_are_found_as_on_windows() {
    let files = [
        ("src/Lib/Once.hlsli", "#pragma once\nonce\n#include \"beside.h\"\n#include \"outer.h\""),
        ("src/Lib/beside.h", "beside"),
        ("src/outer.h", "outer __INCLUDE_LEVEL__ __FILE__"),
        ("sdk/guard.h", "// Guarded.\n#ifndef GUARD\n#define GUARD\nguard\n#endif\n"),
        ("sdk/tail.h", "#ifndef TAIL\n#define TAIL\n#endif\ntail"),
    ];
    let source = r#"#include "lib\once.HLSLI"
        #include "../src/./Lib/Once.hlsli"
        #define NAME <guard.h>
        #include NAME
        #include <guard.h>
        #undef GUARD
        #include <guard.h>
        #include "tail.h"
        #include "tail.h"
        #if __has_include(<tail.h>) && !__has_include("no.h")
        #include "no.h"
        #endif
        never"#;
    let compiled = run(source, &files, Options { include_folders: vec!["sdk".into()], ..Options::default() });
    let expected = r#"once beside outer 2 "src/outer.h" guard guard tail tail [11:18 'no.h' file not found]"#;
    assert_eq!(summary(&compiled), expected);
    assert_eq!(compiled.missing_includes[0].0, "no.h");
}

#[test]
fn a_path_is_asked_for_once() {
    let folder = Folder { files: &[("a.h", "a")], ..Folder::default() };
    compile("main", &"#include \"a.h\"\n".repeat(5), &folder, &Options::default());
    assert_eq!(folder.reads.get(), 1);
}

#[test]
fn wrong_directives_are_each_reported() {
    let source = "#define\n#define F(a, a)\n#define G(a) #b\n#else\n#foo\n#if 1 +\n#endif x\n#line 70\n#error no way\n\
        #define H(a) a\n#define H(a) 1\nH(1, 2) ok\n#if 1\n/*";
    insta::assert_snapshot!(summary(&run(source, &[], Options::default())).replace(" [", "\n["));
}

#[test]
fn pragmas_silence_and_raise_warnings_where_they_stand() {
    let source = "#define A 1\n#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored \"-Wmacro-redefined\"\n\
        #define A 2\n_Pragma(\"dxc diagnostic pop\")\n#define A 3\n#pragma message(\"hello\")";
    let compiled = run(source, &[], Options::default());
    assert!(summary(&compiled).ends_with("pop [6:9 'A' macro redefined] [7:2 hello]"), "{}", summary(&compiled));
}

#[test]
fn the_root_signature_is_its_macros_strings() {
    let defines = vec![("SLOT(n)".into(), "\"CBV(b\" #n \")\"".into())];
    let options = Options { root_signature_macro: Some("RS".into()), defines, ..Options::default() };
    let compiled = run("#define RS SLOT(0) \", \" CBV(b1)", &[], options);
    assert_eq!(compiled.root_signature_text.unwrap().0, "CBV(b0),  CBV(b1)");
}

#[test]
fn printed_text_keeps_tokens_apart_and_lines_in_place() {
    let compiled = run(&format!("#define M -\n  -M 1\n\nb{}c", "\n".repeat(20)), &[], Options::default());
    let lines: Vec<_> = compiled.preprocessed.unwrap().into_iter().map(|(line, _)| line).collect();
    assert_eq!(lines, ["#line 2 \"src/main.hlsl\"", "  - - 1", "", "b", "#line 24 \"src/main.hlsl\"", "c"]);
}

#[test]
fn runaway_input_meets_a_limit() {
    let doubling: String = (1..40).map(|level| format!("#define A{level} A{0} A{0}\n", level - 1)).collect();
    let chain: String = (1..2000).map(|level| format!("#define A{level} A{}\n", level - 1)).collect();
    let nested = |open: &str| format!("{}1{}", open.repeat(300), ")".repeat(300));
    let cases = [
        ("#include \"main.hlsl\"".to_owned(), "#include nests"),
        (format!("#define A0\n{doubling}A39"), "steps"),
        (format!("{chain}A1999"), "macros nest"),
        (format!("#define F(x) x\n{}", nested("F(")), "arguments nest"),
        (format!("#if {}\n#endif", nested("(")), "expression nests"),
    ];
    for (source, words) in cases {
        let diagnostics = run(&source, &[], Options::default()).diagnostics;
        assert!(matches!(&diagnostics[..], [only] if only.message.contains(words)), "{words}: {diagnostics:?}");
    }
}
