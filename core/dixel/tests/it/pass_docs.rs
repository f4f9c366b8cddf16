//! Runs the example in each pass's explanation.

use dixel::{Emit, Options, PassInfo, compile, list_passes};

use crate::expectations::check_text;

fn check_example(pass: &PassInfo) -> Result<(), String> {
    let blocks: Vec<&str> = pass.doc.split("```llvm\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let [before, after] = blocks[..] else {
        let only_checks = ["dxil-post-optimization-validation", "dixel-check-legality"].contains(&pass.name);
        return if pass.in_pipeline && !only_checks { Err("it has no example".into()) } else { Ok(()) };
    };
    let mut options = Options::default();
    (options.passes, options.emit, options.verify_each) = (Some(pass.spelling.clone()), Emit::Ir, true);
    let output = compile(before, &options);
    let text = output.text.ok_or_else(|| format!("{:?}", output.diagnostics))?;
    let checks: String = after.lines().map(|line| format!("; CHECK: {line}\n")).collect();
    check_text(&checks, &(output.log + &text))?;
    options.passes = Some(String::new());
    if compile(before, &options).text == Some(text) && pass.in_pipeline {
        Err("the pass leaves it as it is".into())
    } else {
        Ok(())
    }
}

#[test]
fn examples_are_true() {
    let problem = |pass: &PassInfo| Some(format!("{}: {}\n", pass.name, check_example(pass).err()?));
    let problems: String = list_passes().iter().filter_map(problem).collect();
    assert!(problems.is_empty(), "{problems}");
}
