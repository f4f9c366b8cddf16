//! `dixel inspect`: explains a container.

mod json;
mod text;

use std::path::{Path, PathBuf};

use dixel::inspect::Container;

use crate::io;
use crate::report::Failure;

/// The container that a command reads.
#[derive(clap::Args)]
pub struct Input {
    /// A container: binary, a C array, hexadecimal or base64. `-` is standard input
    file: PathBuf,
    /// Which array to read from a header that has several [default: the first]
    #[arg(long, value_name = "NAME")]
    array: Option<String>,
}

impl Input {
    pub fn open(&self) -> Result<Container, Failure> {
        open(&self.file, self.array.as_deref())
    }

    pub fn failure(&self, error: impl std::fmt::Display) -> Failure {
        failure(&self.file, error)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print every field with its offset, size, value and explanation
    #[arg(long, conflicts_with_all = ["json", "compare", "root_signature"])]
    dump: bool,
    /// Print the tree of fields, or the comparison, as JSON
    #[arg(long)]
    json: bool,
    /// Hold the shader against this serialized root signature, and fail if they do not fit
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    root_signature: Option<PathBuf>,
    /// List the fields in which this other container differs
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let container = args.input.open()?;
    let other_path = args.compare.as_deref().or(args.root_signature.as_deref());
    let other = other_path.map(|path| Ok((path, open(path, None)?))).transpose()?;
    let separate = other.as_ref().filter(|_| args.root_signature.is_some());
    if let Some((path, separate)) = separate
        && let summary = separate.summary()
        && !summary.has_root_signature
    {
        return Err(failure(path, summary.errors.first().map_or("there is no root signature", |error| &error.message)));
    }

    let bindings = container.bindings(separate.map(|(_, separate)| separate));
    let mut out = Output::default();
    match &other {
        Some((_, second)) if args.compare.is_some() && args.json => {
            json::comparison(&container.compare(second), &mut out)?
        }
        Some((_, second)) if args.compare.is_some() => text::comparison(&container.compare(second), &mut out)?,
        _ if args.json => json::tree(&container, &bindings, &mut out)?,
        _ if args.dump => text::dump(&container, &mut out)?,
        _ => text::overview(&container.summary(), &bindings, &mut out)?,
    }
    io::print(&out.0)?;

    let mut is_sound = report_damage(&args.input.file, &container);
    is_sound &= other.as_ref().is_none_or(|(path, other)| report_damage(path, other));
    if separate.is_some() && bindings.all_mismatches().next().is_some() {
        return Err(args.input.failure("the shader and the root signature have mismatches"));
    }
    if is_sound { Ok(()) } else { Err(Failure::Reported) }
}

fn open(path: &Path, array: Option<&str>) -> Result<Container, Failure> {
    Container::open_array(&io::read(path)?, array).map_err(|error| failure(path, error))
}

fn failure(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("{}: {error}", io::display_name(path)))
}

/// Gives whether the container is whole.
fn report_damage(path: &Path, container: &Container) -> bool {
    let errors = container.summary().errors;
    errors.iter().for_each(|error| io::log(&format!("error: {}: {}\n", io::display_name(path), error.message)));
    errors.is_empty()
}

/// Standard output, written in pieces: a dump is hundreds of times the size of its container.
#[derive(Default)]
struct Output(String);

impl Output {
    fn line(&mut self, line: &str) -> Result<(), Failure> {
        self.0.extend([line.trim_end(), "\n"]);
        if self.0.len() < 1 << 16 { Ok(()) } else { io::print(&std::mem::take(&mut self.0)) }
    }
}
