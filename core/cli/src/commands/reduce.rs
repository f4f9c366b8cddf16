//! `dixel reduce`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dixel::link::Session;
use dixel::reduce::{Goal, Reducer};
use dixel::{Input, Language};

use super::compile::TargetArgs;
use super::input::InputArgs;
use super::link::write_files;
use crate::io;
use crate::progress::Progress;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The HLSL or IR to shrink, or - for standard input
    input: PathBuf,
    /// The file to write, which always holds the smallest input so far: a repro file, while that has several files
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Keep an error or a warning that contains this text [default: the input's first error]
    #[arg(long, value_name = "TEXT", group = "goal", allow_hyphen_values = true)]
    error: Option<String>,
    /// Keep this text in the compiled IR; ... stands for anything within a line
    #[arg(long, value_name = "TEXT", group = "goal", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Keep the pass after which `dixel check` finds another result
    #[arg(long, group = "goal")]
    differs: bool,
    /// The seed that the buffers for --differs are made up from
    #[arg(long, default_value_t = 0, requires = "differs")]
    seed: u32,
    /// Keep this program exiting with 0 when it is given a candidate's path
    #[arg(long, value_name = "SCRIPT", group = "goal")]
    test: Option<PathBuf>,
    /// An argument for the script, before the path
    #[arg(long, value_name = "ARGUMENT", requires = "test", allow_hyphen_values = true)]
    test_arg: Vec<String>,
    /// Stop the script after this long, and count the candidate as without the fault
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    hlsl: InputArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let opened = args.hlsl.read(&args.input)?;
    let input = &opened.input;
    if std::fs::canonicalize(&args.input)
        .is_ok_and(|input| std::fs::canonicalize(&args.output).is_ok_and(|o| o == input))
    {
        return Err(Failure::new("the output would replace the input; choose another file"));
    }
    let Some(program) = &args.test else {
        let reducer = Reducer::of(input, args.goal(), &opened.options(args.target.options()));
        return shrink(reducer.map_err(|error| Failure::new(error.message))?, &args.output);
    };
    // A bare name means the file of that name here if there is one, and else a program on the path.
    let program = std::path::absolute(program).ok().filter(|path| path.is_file()).unwrap_or_else(|| program.clone());
    let script = Script { program, args: &args };
    if !script.accepts(&Session::new(input).input())? {
        let program = script.program.display();
        return Err(Failure::new(format!("{program} must exit with 0 for the input, within the timeout")));
    }
    shrink(Reducer::of_with_test(input, |candidate| script.accepts(candidate).unwrap_or(false)), &args.output)
}

impl Args {
    fn goal(&self) -> Goal {
        match &self.pattern {
            Some(text) => Goal::Output { text: text.clone() },
            None if self.differs => Goal::Difference { seed: self.seed },
            None => Goal::Error { text: self.error.clone().unwrap_or_default() },
        }
    }
}

fn shrink(mut reducer: Reducer, output: &Path) -> Result<(), Failure> {
    let mut status = Progress::start();
    let is_file = !io::is_standard(output) && (output.is_file() || !output.exists());
    let mut saved = Vec::new();
    let end = loop {
        let progress = reducer.step();
        if progress.done {
            break progress;
        }
        status.show(format_args!("{} lines after {} tests, {}", progress.lines, progress.tests, progress.activity));
        if is_file && !reducer.input().files().eq(saved.iter().cloned()) {
            io::write(output, as_one_file(reducer.input()).as_bytes())?;
            saved = reducer.input().files().collect();
        }
    };
    drop(status);
    io::write(output, as_one_file(reducer.input()).as_bytes())?;
    io::log(&format!("reduced {} lines to {} in {} tests\n", end.original_lines, end.lines, end.tests));
    if has_includes(reducer.input()) {
        io::log(
            "the fault needs several files, so this is a repro file; `dixel link --open FILE -o FOLDER` unpacks it\n",
        );
    }
    Ok(())
}

fn has_includes(input: &Input) -> bool {
    input.files().count() > 1
}

fn as_one_file(input: &Input) -> String {
    if has_includes(input) { Session::new(input).to_repro() } else { input.text().to_owned() }
}

struct Script<'a> {
    program: PathBuf,
    args: &'a Args,
}

impl Script<'_> {
    fn accepts(&self, candidate: &Input) -> Result<bool, Failure> {
        let cannot_run = |error| Failure::new(format!("cannot run {}: {error}", self.program.display()));
        let scratch = tempfile::tempdir().map_err(cannot_run)?;
        let mut name = if candidate.language() == Language::Hlsl { "candidate.hlsl" } else { "candidate.ll" };
        if has_includes(candidate) {
            name = candidate.name();
            write_files(candidate, scratch.path())?;
        } else {
            std::fs::write(scratch.path().join(name), candidate.text()).map_err(cannot_run)?;
        }
        self.succeeds(&scratch.path().join(name)).map_err(cannot_run)
    }

    fn succeeds(&self, path: &Path) -> std::io::Result<bool> {
        let mut command = Command::new(&self.program);
        command.args(&self.args.test_arg).arg(path).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let (mut child, started) = (command.spawn()?, Instant::now());
        while started.elapsed().as_secs() < self.args.timeout {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success());
            }
            std::thread::sleep((started.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(50)));
        }
        child.kill()?;
        child.wait().map(|_| false)
    }
}
