//! Runs every IR file of `tests/`. `IR_FILTER=text` picks those whose name holds the text.

use dixel::run::{Pipeline, Shader};
use dixel::{Emit, Options, compile};

use crate::expectations::{check_diagnostics, check_text};
use crate::files::{header, headers, ir_files};

pub fn options_of(source: &str) -> Options {
    let mut options = Options::default();
    options.passes = header(source, "PASSES").map(Into::into);
    options.validator_version = header(source, "VALIDATOR").map(Into::into);
    options.emit = if options.passes.is_some() { Emit::Ir } else { Emit::Assembly };
    options.verify_each = true;
    options
}

fn check(source: &str) -> Result<(), String> {
    if !["; CHECK", "; ERROR:", "; WARNING:", "; OUT:"].iter().any(|marker| source.contains(marker)) {
        return Err("the file expects nothing".into());
    }
    let mut options = options_of(source);
    let mut output = compile(source, &options);
    let mut compiled = output.text.clone().map(String::into_bytes);
    if options.passes.is_none() && !output.has_errors() {
        options.emit = Emit::Container;
        let binary = compile(source, &options);
        (compiled, output.diagnostics) = (binary.container, binary.diagnostics);
    }
    check_diagnostics(source, &output.diagnostics)?;
    check_text(source, &(output.log + &output.text.unwrap_or_default()))?;
    if header(source, "OUT").is_some() {
        match (check_result(source, source.as_bytes()), header(source, "UNRUNNABLE")) {
            (Ok(()), None) => {}
            (Ok(()), Some(_)) => return Err("the input runs after all".into()),
            (Err(problem), Some(words)) if problem.contains(words) => {}
            (Err(problem), _) => return Err(format!("the input: {problem}")),
        }
        check_result(source, &compiled.unwrap_or_default()).map_err(|problem| format!("the output: {problem}"))?;
    }
    Ok(())
}

pub fn check_result(source: &str, shader: &[u8]) -> Result<(), String> {
    let words = |key| -> Vec<u32> {
        let parse = |word: &str| word.strip_prefix("0x").map_or(word.parse(), |hex| i64::from_str_radix(hex, 16));
        headers(source, key).flat_map(str::split_whitespace).map(|word| parse(word).unwrap() as u32).collect()
    };
    let (input, expected) = (words("IN"), words("OUT"));
    let mut pipeline = Pipeline::default();
    pipeline.bind_words("In", "u0", &input).unwrap();
    pipeline.bind_words("Out", "u1", &vec![0; expected.len()]).unwrap();
    for also in headers(source, "ALSO") {
        match also.split_whitespace().collect::<Vec<_>>()[..] {
            [_, register] => pipeline.bind_words(register, register, &input).unwrap(),
            [_, register, channels] => {
                pipeline.bind_typed_words(register, register, &input, channels.parse().unwrap()).unwrap()
            }
            _ => return Err("ALSO takes a kind, a register and perhaps a number of channels".into()),
        }
    }
    let run = Shader::open(shader)
        .and_then(|shader| shader.run(&pipeline, Default::default()))
        .map_err(|error| error.to_string())?;
    let written = run.buffers[1].words();
    if written == expected { Ok(()) } else { Err(format!("u1 holds {written:?}, not {expected:?}")) }
}

#[test]
fn ir_files_meet_their_expectations() {
    check_all([ir_files("tests/ir"), ir_files("tests/differences")].concat(), "IR_FILTER", check);
}

/// Checks the files whose names hold what the environment's `variable` says.
pub fn check_all(mut files: Vec<(String, String)>, variable: &str, check: fn(&str) -> Result<(), String>) {
    let filter = std::env::var(variable).unwrap_or_default();
    files.retain(|(name, _)| name.contains(&filter));
    assert!(!files.is_empty(), "no file's name holds '{filter}'");
    let mut failed = Vec::new();
    for (name, source) in &files {
        if let Err(problem) = std::panic::catch_unwind(|| check(source)).unwrap_or(Err("panicked".into())) {
            eprintln!("FAIL {name}: {problem}\n");
            failed.push(name);
        }
    }
    assert!(failed.is_empty(), "{} of {} files failed: {failed:#?}", failed.len(), files.len());
}
