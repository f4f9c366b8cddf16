//! `dixel run`: runs a compute shader on a pipeline, and reports its results.

use std::path::{Path, PathBuf};

use dixel::Diagnostic;
use dixel::run::{Buffer, Pipeline, Run, Settings, Shader};
use serde_json::{Map, Value, json};

use crate::io::{self, Source};
use crate::report::{self, Failure};

/// The flags for what a pipeline leaves open.
#[derive(clap::Args)]
pub struct SettingsArgs {
    /// Lanes in a wave [default: what the shader asks for, or 32]
    #[arg(long, value_name = "LANES")]
    pub wave_size: Option<u32>,
    /// Give up after this many scalar operations, summed over all threads
    #[arg(long, value_name = "STEPS")]
    pub max_steps: Option<u32>,
}

#[derive(clap::Args)]
pub struct Args {
    /// The buffers and the expected results, in the YAML of LLVM's offload test suite
    pipeline: PathBuf,
    /// IR at any stage, or a container; - for standard input
    shader: PathBuf,
    /// Print every buffer's bytes, and the results, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

/// Prints an error against the text that it is about.
pub fn fail(source: &Source, error: Diagnostic) -> Failure {
    report::diagnostics(source, &[error]).err().unwrap_or(Failure::Reported)
}

pub fn read_pipeline(path: &Path) -> Result<(Source, Pipeline), Failure> {
    let source = io::read_source(path)?;
    let pipeline = Pipeline::parse(&source.text).map_err(|error| fail(&source, *error))?;
    Ok((source, pipeline))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (_, pipeline) = read_pipeline(&args.pipeline)?;
    let input = io::read(&args.shader)?;
    let text = dixel::decode(&input).unwrap_or_else(|_| String::from_utf8_lossy(&input).into_owned());
    let source = Source { name: io::display_name(&args.shader), text };
    let mut settings = Settings::default();
    (settings.wave_size, settings.max_steps) = (args.settings.wave_size, args.settings.max_steps);
    let run = Shader::open(&input).and_then(|shader| shader.run(&pipeline, settings));
    let run = run.map_err(|error| fail(&source, *error))?;
    report::diagnostics(&source, &run.warnings)?;
    io::print(&if args.json { as_json(&run) } else { as_text(&run) })?;
    match run.results.iter().filter(|result| result.failure.is_some()).count() {
        0 => Ok(()),
        failed => Err(Failure::new(format!("{failed} of {} results failed", run.results.len()))),
    }
}

fn has_counted(buffer: &&Buffer) -> bool {
    buffer.counters.iter().any(|&counter| counter != 0)
}

fn as_json(run: &Run) -> String {
    let hex = |bytes: &Vec<u8>| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    // Of two buffers with one name the first is the one in use, so it goes in last.
    let contents =
        run.buffers.iter().rev().map(|buffer| (buffer.name.clone(), buffer.contents.iter().map(hex).collect()));
    let counters = run.buffers.iter().filter(has_counted).map(|buffer| (buffer.name.clone(), json!(buffer.counters)));
    let results = run.results.iter().map(|result| json!({ "name": result.name, "failure": result.failure }));
    let report = json!({
        "buffers": contents.collect::<Map<String, Value>>(),
        "counters": counters.collect::<Map<_, _>>(),
        "results": results.collect::<Value>(),
    });
    format!("{report}\n")
}

fn as_text(run: &Run) -> String {
    let mut lines = Vec::new();
    for buffer in run.buffers.iter().filter(|buffer| buffer.is_writable) {
        for (index, (bytes, &counter)) in buffer.contents.iter().zip(&buffer.counters).enumerate() {
            let index = if buffer.contents.len() > 1 { format!("[{index}]") } else { String::new() };
            let counter = if counter == 0 { String::new() } else { format!(", counter {counter}") };
            lines.push(format!("{}{index}: [{}]{counter}\n", buffer.name, buffer.spell(bytes).join(", ")));
        }
    }
    lines.extend(run.results.iter().map(|result| match &result.failure {
        None => format!("PASS {}\n", result.name),
        Some(failure) => format!("FAIL {}: {failure}\n", result.name),
    }));
    lines.concat()
}
