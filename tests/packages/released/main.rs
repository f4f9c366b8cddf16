//! A program written against the first release, 17546fe. It must keep building and passing, so never update it.

use dixel::check::{Inputs, Verdict, check};
use dixel::inspect::{Bits, Container, Digest, Part};
use dixel::reduce::{Goal, Reducer};
use dixel::trace::{DiffRequest, Place, RowKind, Side, Trace};
use dixel::{Emit, Options, Severity, compile, decode, dump_after_pass, list_passes};

const SHADER: &str = r#"target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %twice = add i32 %id, %id
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id, i32 0, i32 %twice)
  ret void
}"#;

fn compiles() {
    let mut options = Options::default();
    (options.sign, options.validator_version) = (true, Some("1.7".into()));
    let container =
        Container::open(&compile(&decode(SHADER.as_bytes()).unwrap(), &options).container.unwrap()).unwrap();
    assert_eq!(container.digest(), Digest::Valid);
    let Part { name, purpose: _, summary: _, offset: _, size: _, has_module } = container.summary().parts.remove(0);
    assert_eq!((name.as_str(), has_module), ("DXIL", true));
    assert_eq!(container.field(container.field_around(Bits { start: 0, end: 32 })).unwrap().name, "magic");

    (options.passes, options.emit) = (Some("globaldce,dixel-inline,scalarizer<load-store>".into()), Emit::Ir);
    assert!(compile(SHADER, &options).text.unwrap().contains("%twice"));
    assert!(dump_after_pass(SHADER, "dxil-op-lower", &Options::default()).text.unwrap().contains("dx.op.threadId"));
    assert_eq!(list_passes()[0].name, "dxil-finalize-linkage");
}

fn reports_and_reduces() {
    let broken = SHADER.replace("add i32", "fadd i32");
    let error = compile(&broken, &Options::default()).diagnostics.remove(0);
    let word = match error.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    assert!(error.to_string().starts_with(&format!("5:{}: {word}: ", error.location.unwrap().column)));
    let mut reducer = Reducer::new(&broken, Goal::Error { text: String::new() }, &Options::default()).unwrap();
    while !reducer.step().done {}
    assert!(reducer.text().len() < broken.len());
}

fn traces_and_checks() {
    let trace = Trace::new(SHADER, &Options::default());
    assert_eq!(trace.summary().stages[0].name, "input");
    let request = DiffRequest { before: 0, after: trace.summary().stages.len() - 1, function: None };
    assert!(trace.rows(&request, 0, 100).iter().any(|row| row.kind == RowKind::Added));
    assert_eq!(trace.row_of_line(&request, Side::Before, 1), Some(0));
    let place = Place { stage: None, line: 5, column: 4 };
    assert_eq!(trace.follow(place).unwrap().name, "%twice");
    assert_eq!(trace.locate_bit(trace.bits_of(place)[0].bit_offset).unwrap().source_line, Some(5));
    match check(SHADER, &Options::default(), &Inputs::default()).unwrap().verdict {
        Verdict::Same => {}
        Verdict::Differs | Verdict::NotRun => panic!("the passes change the result"),
    }
}

fn main() {
    compiles();
    reports_and_reduces();
    traces_and_checks();
}
