//! The `dixel` program.

mod commands;
#[cfg(target_os = "linux")]
mod huge_pages;
mod io;
mod llvm_flags;
mod progress;
mod report;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::report::Failure;

/// A compiler for HLSL and LLVM IR: compiles, explains, runs and reduces shaders.
#[derive(Parser)]
#[command(name = "dixel", version, arg_required_else_help = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile HLSL, with the flags of DXC
    Dxc(commands::dxc::Args),
    /// Compile IR to a DXContainer or to text, with the flags of LLVM's llc
    Llc(commands::llc::Args),
    /// Run passes on IR, with the flags of LLVM's opt
    Opt(commands::opt::Args),
    /// Run LLVM's lit tests, with FileCheck's verdict on each line
    Lit(commands::lit::Args),
    /// List the passes, or explain one
    Passes(commands::passes::Args),
    /// Explain a container or HLSL: parts, bindings, signatures and buffers
    Inspect(commands::inspect::Args),
    /// Print a container's module in LLVM 3.7's syntax
    Dis(commands::dis::Args),
    /// Write one part of a container
    Extract(commands::extract::Args),
    /// Run a compute shader on the CPU
    Run(commands::run::Args),
    /// Find the first pass that changes what a shader computes
    Check(commands::check::Args),
    /// Shrink an input while it keeps a fault
    Reduce(commands::reduce::Args),
    /// Make or open a playground link
    Link(commands::link::Args),
}

fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    // A build runs this thousands of times, so it does not wait for clap to describe the other commands.
    if words.get(1).is_some_and(|command| command == "dxc") {
        return exit(commands::dxc::run(commands::dxc::Args { arguments: words.split_off(2) }));
    }
    let words = commands::input::gather_flags(llvm_flags::normalize(words), Arguments::command);
    let arguments = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(error) => {
            // LLVM's tools exit with 1 on a bad flag, where clap would exit with 2.
            _ = error.print();
            return if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    exit(match arguments.command {
        Command::Dxc(args) => commands::dxc::run(args),
        Command::Llc(args) => commands::llc::run(args),
        Command::Opt(args) => commands::opt::run(args),
        Command::Lit(args) => commands::lit::run(args),
        Command::Passes(args) => commands::passes::run(args),
        Command::Inspect(args) => commands::inspect::run(args),
        Command::Dis(args) => commands::dis::run(args),
        Command::Extract(args) => commands::extract::run(args),
        Command::Run(args) => commands::run::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Reduce(args) => commands::reduce::run(args),
        Command::Link(args) => commands::link::run(args),
    })
}

fn exit(result: Result<(), Failure>) -> ExitCode {
    result.map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}
