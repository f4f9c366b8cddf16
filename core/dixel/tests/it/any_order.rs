//! A pass is right, or refuses, wherever it runs. So is the loop legalizer, whatever the control flow.

use std::fmt::Write;

use dixel::{Emit, Options, compile};
use dixel_passes::default_pipeline;

use crate::files::{header, ir_files};
use crate::ir_files::{check_all, check_result, options_of};

/// The text after some passes, unless they refuse the module.
fn after(source: &str, mut options: Options, passes: &str) -> Option<String> {
    (options.passes, options.emit, options.verify_each) = (Some(passes.into()), Emit::Ir, true);
    compile(source, &options).text
}

fn whole_pipeline() -> String {
    default_pipeline().iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

fn check_each_pass_alone(source: &str) -> Result<(), String> {
    let unchanged = after(source, options_of(source), "");
    // `dxil-prepare` strips the attributes that mark an entry point, so alone it leaves nothing to run.
    for step in default_pipeline().into_iter().filter(|step| step.to_string() != "dxil-prepare") {
        if let Some(text) =
            after(source, options_of(source), &step.to_string()).filter(|it| Some(it) != unchanged.as_ref())
        {
            check_result(source, text.as_bytes()).map_err(|problem| format!("after only {step}: {problem}"))?;
        }
    }
    Ok(())
}

#[test]
fn each_pass_alone_is_right_or_refuses() {
    let mut files = [ir_files("tests/ir"), ir_files("tests/differences")].concat();
    files.retain(|(_, source)| header(source, "OUT").is_some() && header(source, "UNRUNNABLE").is_none());
    check_all(files, "IR_FILTER", check_each_pass_alone);
}

/// A shader whose blocks each mix their number into a hash, and jump where the hash says until 60 have run.
fn tangle(targets: &[[usize; 3]]) -> String {
    const WORDS: &str = r#"target("dx.RawBuffer", i32, 1, 0)"#;
    let (mut hash, mut block) = (1u32, targets[0][1]);
    for _ in 0..60 {
        hash = hash.wrapping_mul(31).wrapping_add(block as u32);
        block = targets[block][(hash >> 3) as usize % 3];
    }
    let switch = |on: &str, [a, b, c]: [usize; 3]| {
        format!("switch i32 {on}, label %b{a} [ i32 1, label %b{b} i32 2, label %b{c} ]")
    };
    let mut text = format!(
        r#"; IN: 1
; OUT: {hash}
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {{
  %hash = alloca i32
  %fuel = alloca i32
  %in = call {WORDS} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer({WORDS} %in, i32 0)
  %one = load i32, ptr %first
  store i32 %one, ptr %hash
  store i32 60, ptr %fuel
  {}
done:
  %result = load i32, ptr %hash
  %out = call {WORDS} @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr null)
  call void @llvm.dx.resource.store.rawbuffer({WORDS} %out, i32 0, i32 0, i32 %result)
  ret void
"#,
        switch("%one", targets[0])
    );
    for (n, &next) in targets.iter().enumerate() {
        _ = write!(
            text,
            "b{n}:
  %old{n} = load i32, ptr %hash
  %scaled{n} = mul i32 %old{n}, 31
  %new{n} = add i32 %scaled{n}, {n}
  store i32 %new{n}, ptr %hash
  %had{n} = load i32, ptr %fuel
  %has{n} = sub i32 %had{n}, 1
  store i32 %has{n}, ptr %fuel
  %stops{n} = icmp eq i32 %has{n}, 0
  br i1 %stops{n}, label %done, label %on{n}
on{n}:
  %high{n} = lshr i32 %new{n}, 3
  %way{n} = urem i32 %high{n}, 3
  {}
",
            switch(&format!("%way{n}"), next)
        );
    }
    text + "}\n"
}

#[test]
fn any_control_flow_becomes_reducible() {
    let mut state = 1u32;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as usize % limit
    };
    let mut graphs: Vec<Vec<[usize; 3]>> = (0..80)
        .map(|seed| 2 + seed / 2)
        .map(|size| (0..size).map(|_| [(); 3].map(|()| below(size))).collect())
        .collect();
    // A chain that can be entered at both ends nests deeper than hubs may.
    graphs.push((0..50usize).map(|n| [n.saturating_sub(1), (n + 1).min(49), if n == 0 { 49 } else { n }]).collect());
    for targets in graphs {
        let source = tangle(&targets);
        let compiled = after(&source, Options::default(), &format!("mem2reg,{}", whole_pipeline()));
        let compiled = compiled.unwrap_or_else(|| panic!("{targets:?} is refused"));
        check_result(&source, compiled.as_bytes()).unwrap_or_else(|problem| panic!("{targets:?}: {problem}"));
    }
}
