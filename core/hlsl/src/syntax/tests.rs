use super::ast::{Expr, ExprKind, Item, Path, StmtKind};
use crate::names::Names;
use crate::{Compiled, Files, Language, Options, preprocess};

pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> Option<String> {
        None
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

/// The items, and a line for each diagnostic.
fn parse(source: &str, language: Language) -> (Vec<Item>, Names, String) {
    let mut compiled = Compiled::default();
    let mut input = preprocess::run("main", source, &NoFiles, &Options::default(), &mut compiled);
    let items = super::parse(&mut input, &compiled.sources, language, &mut compiled.diagnostics).items;
    let lines = compiled.diagnostics.iter().map(|diagnostic| {
        let place = compiled.sources.place(diagnostic.span).unwrap();
        format!("{}:{} {:?}: {}", place.line, place.column, diagnostic.severity, diagnostic.message)
    });
    (items, input.names, lines.collect::<Vec<_>>().join("\n"))
}

fn show_path(path: &Path, names: &Names) -> String {
    let arguments = |count: Option<usize>| count.map_or(String::new(), |count| format!("<{count}>"));
    let segments =
        path.segments.iter().map(|s| names[s.ident.name].to_owned() + &arguments(s.arguments.as_ref().map(Vec::len)));
    segments.collect::<Vec<_>>().join("::")
}

/// With every operation in parentheses, and template arguments counted.
fn show(expr: &Expr, names: &Names) -> String {
    let show = |expr: &Expr| show(expr, names);
    match &expr.kind {
        ExprKind::Integer { value, .. } => value.to_string(),
        ExprKind::Float(value, suffix) => format!("{value:?}{suffix:?}"),
        ExprKind::String(text) => format!("{text:?}"),
        ExprKind::Path(path) => show_path(path, names),
        ExprKind::Unary(op, operand) => format!("({}{})", op.name(), show(operand)),
        ExprKind::Binary(op, _, left, right) => format!("({} {} {})", show(left), op.name(), show(right)),
        ExprKind::Assign(op, _, left, right) => {
            format!("({} {}= {})", show(left), op.map_or("", |op| op.name()), show(right))
        }
        ExprKind::Conditional(test, yes, no) => format!("({} ? {} : {})", show(test), show(yes), show(no)),
        ExprKind::Call(callee, values) => {
            format!("{}[{}]", show(callee), values.iter().map(show).collect::<Vec<_>>().join(", "))
        }
        ExprKind::Member(base, path) => format!("{}.{}", show(base), show_path(path, names)),
        ExprKind::Cast(_, operand) => format!("(cast {})", show(operand)),
        other => format!("{other:?}"),
    }
}

/// How the last statement reads, after some declarations.
fn reading(statements: &str) -> String {
    let prelude = "struct S { template<int N> int get(); }; template<int N> int t(int); int a, b, c;";
    let (items, names, diagnostics) = parse(&format!("{prelude} void f() {{ {statements}; }}"), Language::Hlsl2021);
    assert_eq!(diagnostics, "");
    let Some(Item::Function(function)) = items.last() else { panic!("no function") };
    let StmtKind::Block(body) = &function.body.as_ref().unwrap().kind else { panic!("no block") };
    match &body.last().unwrap().kind {
        StmtKind::Expr(expr) => show(expr, &names),
        _ => "declaration".into(),
    }
}

#[test]
fn operators_group_as_in_c() {
    assert_eq!(reading("a - b - c * -a << 1 == 2 & 3 || a"), "((((((a - b) - (c * (-a))) << 1) == 2) & 3) || a)");
    assert_eq!(reading("a = b >>= a ? 1 : b ? 2 : c = 3"), "(a = (b >>= (a ? 1 : (b ? 2 : (c = 3)))))");
}

#[test]
fn names_decide_what_brackets_mean() {
    let cases = [
        ("(S) - a", "(cast (-a))"),
        ("int S; (S) - a", "(S - a)"),
        ("{ int S; } (S)(a)", "(cast a)"),
        ("(float(a)) - b", "(float[a] - b)"),
        ("t < 1 > (a)", "t<1>[a]"),
        ("b < 1 > (a)", "((b < 1) > a)"),
        ("a.get<(1 > 2)>()", "a.get<1>[]"),
        ("a.x < b > (c)", "((a.x < b) > c)"),
        ("a.Load<S>(0)", "a.Load<1>[0]"),
        ("vector<int, 2>(1, 2).x", "vector<2>[1, 2].x"),
        ("Misspelt<int> x", "declaration"),
        ("sample float x", "declaration"),
        ("sample.x = 1", "(sample.x = 1)"),
    ];
    for (source, expected) in cases {
        assert_eq!(reading(source), expected, "{source}");
    }
}

#[test]
fn literals_have_their_values() {
    assert_eq!(reading("f(0x1F, 017, 0b11, '\\n', 1.xx)"), "f[31, 15, 3, 10, 1.xx]");
    assert_eq!(reading("f(1., 09.5h, 1e2L, 1.#INF, 0x1.8p1f)"), "f[1.0None, 9.5Half, 100.0Double, infNone, 3.0Float]");
    assert_eq!(reading(r#"f("a\x41\101" "\"b")"#), r#"f["aAA\"b"]"#);
}

#[test]
fn every_form_parses() {
    insta::assert_snapshot!(parse(include_str!("../../tests/syntax/valid.hlsl"), Language::Hlsl2021).2);
}

#[test]
fn each_fault_is_reported_once() {
    insta::assert_snapshot!(parse(include_str!("../../tests/syntax/invalid.hlsl"), Language::Hlsl2021).2);
}

#[test]
fn newer_syntax_names_its_version() {
    let source = "template<int N> struct S {\nint a : 2;\nint operator+(int); };";
    assert_eq!(parse(source, Language::Hlsl2018).2.matches("needs HLSL 2021").count(), 3);
    assert_eq!(parse("Buffer<vector<int, 2>> b;", Language::Hlsl202x).2, "");
}

#[test]
fn long_chains_parse_and_deep_ones_are_refused() {
    let errors = |body: String| parse(&format!("void f(int a) {{ {body}; }}"), Language::Hlsl2021).2;
    for link in ["a + ", "a = ", "a ? 1 : ", "a, ", "a.x.", "if (a) a; else "] {
        let count = if link == "a.x." { 500 } else { 1000 };
        assert_eq!(errors(link.repeat(count) + "a"), "", "{link}");
        assert!(errors(link.repeat(2000) + "a").ends_with("more than 1100 long"), "{link}");
    }
    // Each chain is short, but they lie on one path from the root.
    assert!(errors("(".repeat(3) + "a" + &(" + a".repeat(500) + ")").repeat(3)).ends_with("more than 1100 long"));
    for opener in ["(", "{", "-(", "(int)", "a[", "f(", "vector<", "struct S {", "while (a) ", "int b = {"] {
        assert!(errors(opener.repeat(5000)).contains("Error"), "{opener}");
    }
}
