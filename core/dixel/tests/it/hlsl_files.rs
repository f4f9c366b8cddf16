//! Runs every HLSL file of `tests/hlsl`. `HLSL_FILTER=text` picks those whose name holds the text.

use dixel::{Emit, Flags, Input, Options, Output, compile_input};

use crate::expectations::{check_diagnostics, check_text};
use crate::files::{files_ending, header, headers};
use crate::ir_files::{check_all, check_result, options_of};

fn check(source: &str) -> Result<(), String> {
    let comments = source.replace("// ", "; ");
    if !["; CHECK", "; ERROR:", "; WARNING:", "; OUT:"].iter().any(|marker| comments.contains(marker)) {
        return Err("the file expects nothing".into());
    }
    let mut lines = headers(&comments, "ARGS").chain(header(&comments, "ARGS").is_none().then_some(""));
    lines.try_for_each(|flags| check_with(source, &comments, flags).map_err(|problem| format!("{flags}: {problem}")))
}

fn check_with(source: &str, comments: &str, flags: &str) -> Result<(), String> {
    let compile = |level: &str, options: &Options| -> Output {
        let flags = Flags::from_line(&format!("-T cs_6_6 -E main {flags} {level}"));
        compile_input(&Input::hlsl("main.hlsl", source, flags), options)
    };
    let mut options = options_of(comments);
    let output = compile("", &options);
    check_diagnostics(comments, &output.diagnostics)?;
    check_text(comments, &(output.log + &output.text.unwrap_or_default()))?;
    if header(comments, "OUT").is_none() {
        return Ok(());
    }
    for (level, passes, emit) in
        [("", Some("verify"), Emit::Ir), ("-Od", None, Emit::Container), ("-O3", None, Emit::Container)]
    {
        (options.passes, options.emit) = (passes.map(Into::into), emit);
        let output = compile(level, &options);
        let compiled = output.container.or(output.text.map(String::into_bytes)).unwrap_or_default();
        check_diagnostics(comments, &output.diagnostics)
            .and_then(|()| check_result(comments, &compiled))
            .map_err(|problem| format!("{}: {problem}", if level.is_empty() { "the front end's IR" } else { level }))?;
    }
    Ok(())
}

#[test]
fn hlsl_files_meet_their_expectations() {
    check_all(files_ending("tests/hlsl", ".hlsl"), "HLSL_FILTER", check);
}
