//! The module is the whole state: its text after any pass, and a container, compile to the same interface again.

use dixel::inspect::Container;
use dixel::run::{Pipeline, Shader};
use dixel::{Emit, Flags, Input, Options, compile, compile_input, decode};
use dixel_passes::{Step, default_pipeline, hlsl_pipeline};

use crate::files::{header, ir_files, repository};

const INTERFACE_PARTS: [&str; 7] = ["SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RTS0", "RDAT"];

fn run_passes(text: &str, steps: &[Step], emit: Emit) -> dixel::Output {
    let mut options = Options::default();
    options.passes = Some(steps.iter().map(Step::to_string).collect::<Vec<_>>().join(","));
    options.emit = emit;
    let output = compile(text, &options);
    assert!(!output.has_errors(), "{:?}\n{text}", output.diagnostics);
    output
}

/// The parts that an application sees, and what a compute shader makes of some words.
fn behaviour(bytes: &[u8]) -> (Vec<Option<Vec<u8>>>, Option<Vec<u32>>) {
    let container = Container::open(bytes).unwrap();
    let mut pipeline = Pipeline::default();
    pipeline.bind_words("In", "u0", &[1, 2, 0, 3, 1, 0, 2, 1]).unwrap();
    pipeline.bind_words("Out", "u1", &[0; 16]).unwrap();
    let run = Shader::open(bytes).and_then(|shader| shader.run(&pipeline, Default::default()));
    let parts = INTERFACE_PARTS.iter().map(|name| container.part(name).ok().map(<[u8]>::to_vec));
    (parts.collect(), run.ok().map(|run| run.buffers[1].words()))
}

/// Cuts the pipeline after each pass that changes the text, and then opens the container as input.
fn check_cuts(name: &str, first: &str, steps: &[Step]) {
    let container = run_passes(first, steps, Emit::Container).container.unwrap();
    let expected = behaviour(&container);
    let mut text = first.to_owned();
    for (place, step) in steps.iter().enumerate() {
        let next = run_passes(&text, &steps[place..=place], Emit::Ir).text.unwrap();
        if next != text {
            let resumed = run_passes(&next, &steps[place + 1..], Emit::Container).container.unwrap();
            assert!(behaviour(&resumed) == expected, "{name} differs when it is cut after {step}");
        }
        text = next;
    }
    let again = compile(&decode(&container).unwrap(), &Options::default());
    let bytes = again.container.unwrap_or_else(|| panic!("{name}: {:?}", again.diagnostics));
    assert!(behaviour(&bytes) == expected, "{name} differs when its container is compiled again");
}

#[test]
fn shaders_of_every_stage_survive_a_cut_after_any_pass() {
    for file in ["raster", "mesh", "rays"] {
        let source = std::fs::read_to_string(repository().join(format!("tests/stages/{file}.hlsl"))).unwrap();
        for flags in source.lines().filter_map(|line| line.strip_prefix("// FLAGS:")) {
            let mut options = Options::default();
            (options.passes, options.emit) = (Some(String::new()), Emit::Ir);
            let first = compile_input(&Input::hlsl(file, source.as_str(), Flags::from_line(flags)), &options);
            let text = first.text.unwrap_or_else(|| panic!("{file}{flags}: {:?}", first.diagnostics));
            check_cuts(&format!("{file}{flags}"), &text, &hlsl_pipeline(if flags.contains("-Od") { 0 } else { 3 }));
        }
    }
}

#[test]
fn ir_that_runs_survives_a_cut_after_any_pass() {
    let runs = |(_, source): &(String, String)| header(source, "OUT").is_some() && header(source, "PASSES").is_none();
    for (name, source) in ir_files("tests/differences").into_iter().filter(runs) {
        check_cuts(&name, &source, &default_pipeline());
    }
}

#[test]
fn later_bitcode_is_sent_to_llvm_dis() {
    let error = decode(b"BC\xC0\xDE\x35\x14\x00\x00\x05\x00\x00\x00").unwrap_err();
    assert!(error.help.unwrap().contains("llvm-dis"));
}
