//! `dixel opt`: chosen passes only.

use std::path::Path;

use dixel::Emit;

use super::compile::CompileArgs;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    compile: CompileArgs,
    /// Run a pass, before those of --passes. Its name alone works too: -dxil-op-lower
    #[arg(long = "pass", value_name = "PASS")]
    named_passes: Vec<String>,
    /// Optimize first, as --passes='default<O3>' does for -O3
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(0..=3))]
    level: Option<u8>,
    /// Accepted for LLVM's sake: the output is always text
    #[arg(short = 'S')]
    text: bool,
    /// Write no IR
    #[arg(long)]
    disable_output: bool,
    #[arg(long, hide = true)]
    march: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut options = args.compile.options();
    let level = args.level.map(|level| format!("default<O{level}>"));
    let passes: Vec<String> = level.into_iter().chain(args.named_passes).chain(options.passes).collect();
    options.passes = Some(passes.join(","));
    options.emit = if args.disable_output { Emit::Nothing } else { Emit::Ir };
    args.compile.compile(&options, Path::new("-"))
}
