//! `dixel llc`: the whole backend.

use std::io::IsTerminal;
use std::path::PathBuf;

use dixel::Emit;

use super::compile::CompileArgs;
use crate::io;
use crate::report::Failure;

/// LLVM's last step, which writes bitcode without a container.
const WRITE_BITCODE: &str = "dxil-write-bitcode";

#[derive(Clone, Copy, clap::ValueEnum)]
enum FileType {
    /// Resource tables and IR, as text
    Asm,
    /// A DXContainer
    Obj,
    /// Nothing
    Null,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    compile: CompileArgs,
    /// What to write. Without -o, NAME.ll gives NAME.s or NAME.dxo
    #[arg(long, value_enum, default_value = "asm")]
    filetype: FileType,
    /// Write the container's digest, which is otherwise zero
    #[arg(long)]
    sign: bool,
    /// Accepted for LLVM's sake: the backend is the same at every level
    #[arg(short = 'O', value_name = "LEVEL", value_parser = ["0", "1", "2", "3"])]
    level: Option<String>,
    #[arg(long, hide = true, value_parser = ["dxil"])]
    march: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut options = args.compile.options();
    options.sign = args.sign;
    let extension;
    (options.emit, extension) = match args.filetype {
        _ if options.stop_after.take_if(|pass| pass == WRITE_BITCODE).is_some() => (Emit::Bitcode, "bc"),
        FileType::Null => (Emit::Nothing, ""),
        FileType::Obj if options.stop_after.is_none() => (Emit::Container, "dxo"),
        FileType::Obj | FileType::Asm => (Emit::Assembly, "s"),
    };
    let input = &args.compile.input;
    let default_output = match input.extension() {
        _ if io::is_standard(input) => input.clone(),
        Some(known) if known == "ll" => input.with_extension(extension),
        _ => PathBuf::from([input.as_os_str(), extension.as_ref()].join(".".as_ref())),
    };
    let is_binary = matches!(options.emit, Emit::Container | Emit::Bitcode);
    if is_binary && args.compile.output.is_none() && io::is_standard(input) && std::io::stdout().is_terminal() {
        return Err(Failure::new("binary output would garble the terminal; name a file with -o"));
    }
    args.compile.compile(&options, &default_output)
}
