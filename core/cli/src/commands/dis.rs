//! `dixel dis`: prints a container's module.

use std::path::PathBuf;

use super::inspect::Input;
use crate::io;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print the module of this part, such as ILDB or STAT [default: DXIL]
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    /// Where to write the text
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let module = args.input.open()?.disassemble(args.part.as_deref()).map_err(|error| args.input.failure(error))?;
    io::write(&args.output, module.text.as_bytes())
}
