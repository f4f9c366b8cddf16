//! `dixel inspect`: explains a container, or the one that HLSL compiles to.

mod interface;
mod json;
mod text;

use std::path::{Path, PathBuf};

use dixel::inspect::{Container, Reflection};
use dixel::{Flags, Loader, Options};

use super::input::{self, Disk, InputArgs};
use crate::io;
use crate::report::{self, Failure};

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
#[command(mut_arg("file", |file| file.help("HLSL, or a container: binary, a C array, hexadecimal or base64. `-` is standard input")))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print the signatures, the resources and the members of buffers. For HLSL this is the default
    #[arg(long, conflicts_with_all = ["dump", "root_signature"])]
    reflect: bool,
    /// Print each constant and structured buffer as a C++ struct
    #[arg(long, conflicts_with_all = ["reflect", "dump", "json", "other"])]
    cpp: bool,
    /// Print every field with its offset, size, value and explanation
    #[arg(long, conflicts_with_all = ["json", "other"])]
    dump: bool,
    /// Print the tree of fields, the reflection, the linkage or the comparison as JSON
    #[arg(long)]
    json: bool,
    /// Hold the shader against this serialized root signature, and fail if they do not fit
    #[arg(long, value_name = "FILE", group = "other")]
    root_signature: Option<PathBuf>,
    /// Hold the shader against this earlier or later stage, and fail if the outputs do not meet the inputs
    #[arg(long, value_name = "FILE", group = "other", conflicts_with = "reflect")]
    linkage: Option<PathBuf>,
    /// List the fields in which this other shader differs, or with --reflect how its interface does
    #[arg(long, value_name = "FILE", group = "other")]
    compare: Option<PathBuf>,
    /// DXC's flags for that other file, if it is HLSL
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, requires = "other")]
    other_flags: Option<String>,
    #[command(flatten)]
    hlsl: InputArgs,
}

/// A container that was read, or compiled from its source.
struct Subject<'a> {
    path: &'a Path,
    container: Container,
    source: Option<dixel::Input<'static>>,
}

impl<'a> Subject<'a> {
    fn open(path: &'a Path, array: Option<&str>, flags: Option<Flags>) -> Result<Self, Failure> {
        if flags.is_none() && !input::has_hlsl_name(path) {
            return Ok(Self { path, container: open(path, array)?, source: None });
        }
        let bytes = io::read(path)?;
        if Container::recognizes(&bytes) {
            let container = Container::open_array(&bytes, array).map_err(|error| failure(path, error))?;
            let refusal = flags.map(|flags| failure(path, format!("a container cannot take {flags}")));
            return refusal.map_or(Ok(Self { path, container, source: None }), Err);
        }
        let opened = input::open(path, &bytes, flags)?;
        let output = dixel::compile_input(&opened.input, &opened.options(Options::default()));
        report::diagnostics(&opened.source, &output.diagnostics)?;
        let bytes = output.container.ok_or_else(|| failure(path, "these flags make no container"))?;
        let container = Container::open(&bytes).map_err(|error| failure(path, error))?;
        Ok(Self { path, container, source: Some(opened.input) })
    }

    fn reflect(&self) -> Reflection {
        self.container.reflect(self.source.as_ref())
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let subject = Subject::open(&args.input.file, args.input.array.as_deref(), args.hlsl.given_flags())?;
    let other_path = args.compare.as_ref().or(args.linkage.as_ref()).or(args.root_signature.as_ref());
    let other_flags =
        args.other_flags.as_ref().map(|line| Flags::from_line(line).with_response_files(|name| Disk.read(name)));
    let other = other_path.map(|path| Subject::open(path, None, other_flags)).transpose()?;

    let mut out = Output::default();
    let mismatch = print(&args, &subject, other.as_ref(), &mut out)?;
    io::print(&out.0)?;

    let mut is_sound = report_damage(subject.path, &subject.container);
    is_sound &= other.as_ref().is_none_or(|other| report_damage(other.path, &other.container));
    match mismatch {
        Some(mismatch) => Err(args.input.failure(mismatch)),
        None if is_sound => Ok(()),
        None => Err(Failure::Reported),
    }
}

/// Gives what does not fit, if the two files were held against each other.
fn print(
    args: &Args,
    subject: &Subject,
    other: Option<&Subject>,
    out: &mut Output,
) -> Result<Option<&'static str>, Failure> {
    let container = &subject.container;
    match other {
        Some(other) if args.linkage.is_some() => {
            let linkage = container.linkage(&other.container).map_err(Failure::new)?;
            if args.json {
                json::value(&linkage, out)?
            } else {
                interface::linkage(&linkage, out)?
            }
            return Ok((!linkage.mismatches.is_empty()).then_some("the two stages have mismatches"));
        }
        Some(other) if args.compare.is_some() => {
            let sections = match args.reflect {
                true => subject.reflect().compare(&other.reflect()),
                false => container.compare(&other.container),
            };
            if args.json { json::value(&sections, out)? } else { text::comparison(&sections, out)? }
        }
        Some(other) => {
            let summary = other.container.summary();
            if !summary.has_root_signature {
                let reason = summary.errors.first().map_or("there is no root signature", |error| &error.message);
                return Err(failure(other.path, reason));
            }
            let fits = print_bindings(container, Some(&other.container), args.json, out)?;
            return Ok((!fits).then_some("the shader and the root signature have mismatches"));
        }
        None if args.dump => text::dump(container, out)?,
        None if args.cpp => interface::cpp(&subject.reflect(), out)?,
        None if args.reflect || subject.source.is_some() => {
            let reflection = subject.reflect();
            if args.json { json::value(&reflection, out)? } else { interface::reflection(&reflection, out)? }
        }
        None => _ = print_bindings(container, None, args.json, out)?,
    }
    Ok(None)
}

/// Prints them within the overview or the tree, and gives whether they are free of mismatches.
fn print_bindings(
    container: &Container,
    separate: Option<&Container>,
    as_json: bool,
    out: &mut Output,
) -> Result<bool, Failure> {
    let bindings = container.bindings(separate);
    if as_json {
        json::tree(container, &bindings, out)?
    } else {
        text::overview(&container.summary(), &bindings, out)?
    }
    Ok(bindings.all_mismatches().next().is_none())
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
