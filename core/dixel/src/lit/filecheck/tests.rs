//! Each case gives a mark for each directive: `+` holds, `x` fails, `.` is not reached, `?` is not supported.

use super::*;

fn outcome(flags: &str, checks: &str, output: &str) -> Outcome {
    FileCheck::new(&shlex::split(&format!("file {flags}")).unwrap()).unwrap().check(checks, output)
}

#[track_caller]
fn assert_marks(flags: &str, cases: &[(&str, &str, &str)]) {
    for (checks, output, expected) in cases {
        let outcome = outcome(&format!("--check-prefix=C {flags}"), checks, output);
        let marks: String = outcome.checks.iter().map(|check| ['+', 'x', '.', '?'][check.verdict as usize]).collect();
        assert_eq!(marks, *expected, "{checks}\n{outcome:#?}");
        assert_eq!(outcome.verdict == Verdict::Holds, expected.chars().all(|mark| mark == '+'), "{checks}");
    }
}

#[test]
fn order_and_lines() {
    assert_marks(
        "",
        &[
            ("C: a  b\nC-SAME: c\nC-NEXT: d\nC-EMPTY:\nC-NEXT: e", "a\tb c\nd\n\ne", "+++++"),
            ("C: b\nC: a\nC: b", "a b", "+x."),
            ("C: a\nC-NEXT: b", "a\n\nb", "+x"),
            ("C: a\nC-NEXT: b", "a b\nb", "+x"),
            ("C: a\nC-SAME: b", "a\nb", "+x"),
            ("C: a\nC-EMPTY:", "a\nb\n\n", "+x"),
            ("C-COUNT-2: a\nC-NOT: a", "a a", "++"),
            ("C-COUNT-3: a", "a a", "x"),
            ("C: a\nC-NOT: b\nC-NOT: z\nC: c", "a b c", "+x++"),
            ("C: a\nC-NOT: b\nC: c", "b a c b", "+++"),
        ],
    );
}

#[test]
fn any_order_and_labels() {
    assert_marks(
        "",
        &[
            ("C-DAG: b\nC-DAG: a\nC: c", "a b c", "+++"),
            ("C-DAG: b\nC-DAG: a\nC: c", "a c b", "++x"),
            ("C-DAG: a\nC-DAG: a", "a", "+x"),
            ("C-DAG: a\nC-NOT: z\nC-DAG: b", "b a", "+.x"),
            ("C-DAG: a\nC-NOT: z\nC-DAG: b", "a z b", "+x+"),
            ("C-LABEL: f\nC: b\nC: a\nC-LABEL: g\nC: b", "f a g b", "+x.++"),
            ("C-LABEL: f\nC: a\nC-LABEL: h\nC: b", "f a g b", "+.x."),
        ],
    );
}

#[test]
fn regular_expressions_are_those_of_posix() {
    assert_marks(
        "",
        &[
            ("C: {{a|ab}}\nC-NOT: b", "ab", "++"),
            ("C: [[X:(a|ab)]][[Y:b?]]c\nC: <[[X]]>", "abc <ab>", "++"),
            (r"C: {{\d[\w][]-]}}", r"d\]", "+"),
            ("C: a{{[^x]*}}b", "a\nb", "x"),
            ("C: a{{[[:space:]]+}}b", "a\n b", "+"),
            ("C: = {{{.*}} b {{.*}}}", "= { a b c }", "+"),
            ("C: {{^a{2,3}$}}", "baa\naaaa\naaa", "+"),
            ("C: {{a*?}}", "a", "x"),
            ("C: a\nC: {{(a)\\1}}", "a aa", ".?"),
            ("C: {{[-a][a-][+--][a-c0-9]{2,}$}}", "--,b7", "+"),
            ("C{LITERAL}: [[a]] {{b}}", "[[a]] {{b}}", "+"),
            ("C{ LITERAL, LITERAL }: [[a]]", "[[a]]", "+"),
        ],
    );
}

#[test]
fn variables() {
    assert_marks(
        "-DT=i32 -D#%x,N=0x10",
        &[
            ("C: [[A:%.*]] = [[T]]\nC: use [[A]]", "%x.1 = i32\nuse %x.1", "++"),
            ("C: [[A:%.*]] =\nC: use [[A]]", "%x.1 =\nuse %xy1", "+x"),
            ("C: [[A:[0-9]+]] = [[A]];", "1 = 2;\n13 = 3;", "+"),
            ("C: [[A:[0-9]+]] = [[A]];", "1 = 2;", "x"),
            ("C-NOT: [[A]]", "a", "x"),
            ("C: [[[A:.]]]\nC: [[A]]", "[q] q", "++"),
            ("C: r[[#R:]]\nC: r[[#R + 1]] [[#mul(R, 2) - (1)]] [[#%d,R-9]]", "r5 r6 9 -4", "++"),
            ("C: [[#N+15]] [[#%#.4X,M:N]]\nC: [[#M]] [[#]]", "1f 0x0010 0x0010 7", "++"),
            ("\nC: [[@LINE+1]] [[#@LINE]]", "3 2", "+"),
            ("C: [[#R:]]\nC: [[#R+N]]", "1 11", "+x"),
            ("C: [[#R:]]\nC: [[#R:R+1]] [[#==R]]", "1 2 1", "++"),
            ("C: [[#T:]]", "1", "x"),
            ("C: [[N:.]]", "1", "x"),
            ("C: [[#%d,N:]]", "1", "x"),
            ("C: [[#==]]", "1", "x"),
        ],
    );
    let checks = "C: [[A:a]] [[$B:b]]\nC-LABEL: f\nC: [[$B]]\nC: [[A]]";
    assert_marks("--enable-var-scope", &[(checks, "a b f b a", "+++x")]);
    let failed = outcome("", "CHECK: [[A:a+]]\nCHECK: b[[A]]", "\naa\nba");
    assert_eq!(failed.checks[1].message.as_deref(), Some("no match at or after line 2 of the output; A is 'aa'"));
}

#[test]
fn flags() {
    assert_marks("--implicit-check-not z", &[("C: az", "az b", "++"), ("C: a", "a z", "+x"), ("C: b", "a", "x.")]);
    assert_marks("--strict-whitespace", &[("C: a b", "a  b", "x"), ("C:  a  b", "a  b", "+")]);
    assert_marks("--match-full-lines", &[("C: a", "ab\n  a \n", "+"), ("C: a", "ab", "x"), ("C-NOT: a", "ab", "x")]);
    assert_marks("--match-full-lines --strict-whitespace", &[("C: a", "a", "x"), ("C: a", " a", "+")]);
    assert_marks("--check-prefixes=C-B", &[("C-B: a\nB-C: z\nC-B-NEXT: b\nCOM: C: z\nx C: c", "a\nb c", "+++")]);
    assert_marks("--match-full-lines", &[("C{LITERAL}: a", "ab", "+")]);
    assert_eq!(outcome("--implicit-check-not=z", "", "a").verdict, Verdict::Holds);
    assert_eq!(outcome("--implicit-check-not=z --check-prefix=CHECK", "", "a").verdict, Verdict::Fails);
    for wrong in ["--check-prefix=A,B", "other-file"] {
        assert_eq!(FileCheck::new(&["file".into(), wrong.into()]).err().unwrap().verdict, Verdict::Fails);
    }
    assert_eq!(FileCheck::new(&["--ignore-case".into()]).err().unwrap().verdict, Verdict::Unsupported);
}

#[test]
fn a_faulty_check_file_fails_before_anything_is_matched() {
    let heads = ["C:", "C-COUNT-0: a", "C-COUNT-1 a", "C_COUNT-1: a", "C-DAG-NOT: a", "C_NEXT: a"];
    let regexes = ["C: {{a", "C: {{^*a}}", "C: {{a{1,256} }}", "C: {{[a-z-_]}}", "C: {{[[:word:]]}}"];
    let variables = ["C: [[1 x i8]]", "C-LABEL: [[A]]", "C: [[@LINE + 1]]"];
    for faulty in [&heads[..], &regexes, &variables].concat() {
        assert_marks("", &[(&format!("C: a\n{faulty}"), "a a", ".x")]);
    }
    assert_marks("", &[("C-DAG: a\nC-NEXT: b", "a\nb", ".x")]);
    assert_eq!(outcome("--check-prefixes=A,B", "A: a", "a").message.unwrap(), "no line has the prefix B:");
    assert_eq!(outcome("", "CHECK-NOT: a", "").verdict, Verdict::Fails);
    assert_eq!(outcome("--allow-empty", "CHECK-NOT: a", "").verdict, Verdict::Holds);
}

#[test]
fn an_endless_search_is_given_up() {
    assert_marks("", &[("C-COUNT-4000000000: [[E]]", "a", "x")]);
    assert_marks("-DE=", &[("C-COUNT-4000000000: [[E]]", "a", "?")]);
    assert_marks("", &[("C: {{(.{250}){250}b}}", "a", "?")]);
}
