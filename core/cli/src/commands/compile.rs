//! The flags and the work that `llc` and `opt` share.

use std::path::{Path, PathBuf};
use std::time::Instant;

use dixel::link::Session;
use dixel::{Input, Options, Output};

use crate::io;
use crate::progress::Progress;
use crate::report::{self, Failure};

/// The flags that choose what to compile for, and with which passes.
#[derive(clap::Args)]
pub struct TargetArgs {
    /// Replace the module's target triple
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// Replace the triple's shader model: 6.6, or a profile such as cs_6_6
    #[arg(long, value_name = "MODEL")]
    shader_model: Option<String>,
    /// Replace the triple's stage: compute, pixel, library...
    #[arg(long)]
    stage: Option<String>,
    /// Replace !dx.valver; the container's parts follow it
    #[arg(long, value_name = "VERSION")]
    validator_version: Option<String>,
    /// The passes to run, separated by commas
    #[arg(long, short, value_name = "PIPELINE")]
    passes: Option<String>,
    /// Run just the passes of LLVM 21's backend, and none that Dixel adds. The result may be invalid DXIL
    #[arg(long, conflicts_with = "passes")]
    llvm_passes_only: bool,
    /// Skip the passes up to and including this one
    #[arg(long, value_name = "PASS")]
    start_after: Option<String>,
    /// Stop after this pass, and print the IR
    #[arg(long, value_name = "PASS")]
    stop_after: Option<String>,
    /// Verify the IR after every pass
    #[arg(long)]
    verify_each: bool,
}

impl TargetArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.triple.clone_from(&self.mtriple);
        options.shader_model.clone_from(&self.shader_model);
        options.stage.clone_from(&self.stage);
        options.validator_version.clone_from(&self.validator_version);
        options.passes = self.llvm_passes_only.then(dixel::llvm_pipeline).or_else(|| self.passes.clone());
        options.start_after.clone_from(&self.start_after);
        options.stop_after.clone_from(&self.stop_after);
        options.verify_each = self.verify_each;
        options
    }
}

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct CompileArgs {
    /// The IR or the container to read, or - for standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    target: TargetArgs,
    /// Print the IR before these passes
    #[arg(long, value_name = "PASSES", value_delimiter = ',')]
    print_before: Vec<String>,
    /// Print the IR after these passes
    #[arg(long, value_name = "PASSES", value_delimiter = ',')]
    print_after: Vec<String>,
    /// Print the IR before every pass
    #[arg(long)]
    print_before_all: bool,
    /// Print the IR after every pass
    #[arg(long)]
    print_after_all: bool,
    /// Print the IR after each pass that changes it
    #[arg(long)]
    print_changed: bool,
    /// Accepted for LLVM's sake: dumps always hold the whole module
    #[arg(long)]
    print_module_scope: bool,
    /// Print how long each pass took
    #[arg(long)]
    time_passes: bool,
}

impl CompileArgs {
    pub fn options(&self) -> Options {
        let or_all = |all, names: &Vec<String>| if all { vec!["*".to_owned()] } else { names.clone() };
        let mut options = self.target.options();
        options.print_before = or_all(self.print_before_all, &self.print_before);
        options.print_after = or_all(self.print_after_all, &self.print_after);
        options.print_changed = self.print_changed;
        options.file_name = Some(io::display_name(&self.input));
        options
    }

    /// Compiles the input, and writes the result to `-o` or else to `default_output`.
    pub fn compile(&self, options: &Options, default_output: &Path) -> Result<(), Failure> {
        let source = io::read_source(&self.input)?;
        let output = match Session::from_piped(&source.text).transpose().map_err(Failure::new)? {
            Some(session) => {
                // `opt` without any pass names an empty pipeline, which is no choice of the user's.
                let mut options = options.clone();
                options.passes.take_if(|passes| passes.is_empty() && session.options.passes.is_some());
                timed(&session.input(), &session.options.beneath(&options), self.time_passes)
            }
            None => timed(&Input::ir(&source.text), options, self.time_passes),
        };
        io::log(&output.log);
        let path = self.output.as_deref().unwrap_or(default_output);
        // With `2>&1`, a warning in front of a container would spoil it; one behind it does not.
        let written = output.container.map_or(Ok(()), |bytes| io::write(path, &bytes));
        report::diagnostics(&source, &output.diagnostics)?;
        output.text.map_or(written, |text| io::write(path, text.as_bytes()))
    }
}

/// Compiles with a status line. `logs_times` adds how long each step took to the log.
pub fn timed(input: &Input, options: &Options, logs_times: bool) -> Output {
    let mut progress = Progress::start();
    let mut starts = Vec::new();
    let mut output = input.compile_with_progress(options, &mut |step| {
        progress.show(step);
        starts.push((step, Instant::now()));
    });
    if logs_times {
        let ends = starts.iter().skip(1).map(|&(_, time)| time).chain([Instant::now()]);
        for (&(step, start), end) in starts.iter().zip(ends) {
            output.log += &format!("{:10.3} ms  {step}\n", (end - start).as_secs_f64() * 1e3);
        }
    }
    output
}
