//! `dixel check`: names the first pass that changes what a shader computes.

use std::path::PathBuf;

use dixel::check::{Agreement, Inputs, Report, Verdict, check_against, check_input};

use super::compile::TargetArgs;
use super::input::InputArgs;
use super::run::{SettingsArgs, fail, open_shader, read_pipeline, with_entry};
use crate::io;
use crate::progress::Progress;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// HLSL, IR, a container, or a log from -print-after-all; - for standard input
    input: PathBuf,
    /// The seed that the buffers are made up from, or `random`
    #[arg(long, default_value = "0", value_parser = seed)]
    seed: u32,
    /// Use these buffers instead, in the YAML that `dixel run` takes
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    pipeline: Option<PathBuf>,
    /// Compare with this container, or IR, instead of checking each pass
    #[arg(long, value_name = "REFERENCE", conflicts_with = "pipeline")]
    against: Option<PathBuf>,
    /// Print the report, with the buffers, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    hlsl: InputArgs,
}

fn seed(text: &str) -> Result<u32, String> {
    match text {
        "random" => getrandom::u32().map_err(|error| error.to_string()),
        _ => text.parse().map_err(|_| "expected a number from 0 to 4294967295, or `random`".to_owned()),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut inputs = Inputs::default();
    let pipeline = args.pipeline.as_deref().map(read_pipeline).transpose()?;
    inputs.pipeline = pipeline.as_ref().map(|(source, ..)| source.text.clone());
    (inputs.seed, inputs.wave_size, inputs.max_steps) = (args.seed, args.settings.wave_size, args.settings.max_steps);
    if let Some(reference) = &args.against {
        let (_, shader) = open_shader(&args.input, args.hlsl.given_flags(), None, args.target.options())?;
        let (_, reference) = open_shader(reference, None, None, dixel::Options::default())?;
        return print_agreement(&check_against(&shader, &reference, &inputs), args.json);
    }
    let bytes = io::read(&args.input)?;

    let mut opened = args.hlsl.open(&args.input, &bytes)?;
    opened.input = with_entry(
        opened.input,
        pipeline.as_ref().and_then(|(_, pipeline, _)| pipeline.entry(args.hlsl.are_for_vertices())),
    );
    let mut progress = Progress::start();
    let report =
        check_input(&opened.input, &opened.options(args.target.options()), &inputs, &mut |stage| progress.show(stage));
    drop(progress);
    let report = report.map_err(|error| fail(&opened.source, *error))?;
    let seed = if args.pipeline.is_some() { String::new() } else { format!(" (seed {})", args.seed) };
    io::print(&match args.json {
        true => serde_json::to_string(&report).map_err(Failure::new)? + "\n",
        false => format!("{}\n{}{seed}\n", stage_lines(&report), report.summary),
    })?;
    if report.verdict == Verdict::Same { Ok(()) } else { Err(Failure::Reported) }
}

fn print_agreement(agreement: &Agreement, as_json: bool) -> Result<(), Failure> {
    let Agreement { verdict, summary, reached, instructions, notes, .. } = agreement;
    let notes: String = notes.iter().map(|note| format!("note: {note}\n")).collect();
    let [own, other] = [0, 1].map(|side| format!("{} of {}", reached[side], instructions[side]));
    io::print(&match as_json {
        true => serde_json::to_string(agreement).map_err(Failure::new)? + "\n",
        false => format!(
            "{notes}the inputs reached {own} instructions, and {other} in the reference\n{}: {summary}\n",
            verdict_word(*verdict)
        ),
    })?;
    if *verdict == Verdict::Same { Ok(()) } else { Err(Failure::Reported) }
}

fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Same => "same",
        Verdict::Differs => "DIFFERS",
        Verdict::NotRun => "not run",
    }
}

/// A line for each stage. A reason that holds for several stages in a row is given once.
fn stage_lines(report: &Report) -> String {
    let width = report.stages.iter().map(|stage| stage.name.len().min(40)).max().unwrap_or(0);
    let (mut lines, mut previous) = (String::new(), "");
    for stage in &report.stages {
        let verdict = verdict_word(stage.verdict);
        let detail = if std::mem::replace(&mut previous, &stage.detail) == stage.detail { "" } else { &stage.detail };
        lines.extend([format!("{verdict:8} {:width$}  {detail}", stage.name).trim_end(), "\n"]);
    }
    lines + &report.preview.warnings.iter().map(|warning| format!("note: {warning}\n")).collect::<String>()
}
