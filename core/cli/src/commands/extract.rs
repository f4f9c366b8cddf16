//! `dixel extract`: writes a part of a container, or the whole of one in binary.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::inspect::Input;
use crate::io;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The part to write, such as RTS0 [default: the whole container, in binary]
    part: Option<String>,
    /// Write only the bitcode, of the part or else of the shader
    #[arg(long)]
    bitcode: bool,
    /// Write the whole container with a valid digest
    #[arg(long, conflicts_with_all = ["part", "bitcode"])]
    sign: bool,
    /// Where to write the bytes
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let container = args.input.open()?;
    let bytes = match args.part.as_deref() {
        part if args.bitcode => container.bitcode(part).map(<[u8]>::to_vec),
        Some(part) => container.part(part).map(<[u8]>::to_vec),
        None if args.sign => container.signed(),
        None => Ok(container.bytes().to_vec()),
    };
    let bytes = bytes.map_err(|error| args.input.failure(error))?;
    if io::is_standard(&args.output) && std::io::stdout().is_terminal() {
        return Err(Failure::new("the output is binary; name a file for it with -o"));
    }
    io::write(&args.output, &bytes)
}
