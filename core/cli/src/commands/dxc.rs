//! `dixel dxc`: compiles HLSL, with the flags of Microsoft's compiler.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use dixel::inspect::Container;
use dixel::{Diagnostic, Emit, Flags, Input, Language, Loader, Options, Output};

use super::compile::timed;
use super::input::{self, Disk};
use crate::io::{self, Source};
use crate::report::{self, Failure, Style};

const HELP: &str = include_str!("dxc-help.txt");
const OUTPUT_FILES: [&str; 8] = ["Fo", "Fc", "Fh", "Fe", "Fi", "Frs", "Fsh", "MF"];

/// Only for the program's own help: DXC's flags are not clap's kind.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub arguments: Vec<OsString>,
}

pub fn run(Args { arguments }: Args) -> Result<(), Failure> {
    let flags = Flags::new(arguments.iter().map(|argument| argument.to_string_lossy()));
    let flags = flags.with_response_files(|name| Disk.read(name));
    if flags.has("help") || arguments.is_empty() {
        return io::print(HELP);
    }
    if flags.has("version") {
        return io::print(&format!("dixel {}\n", dixel::VERSION));
    }
    flags.check().or_else(|error| report_to(&flags, "", &[*error]))?;
    let file = flags.file().ok_or_else(|| Failure::new("there is no file to compile; see `dixel dxc -help`"))?;
    let path = &PathBuf::from(file);
    if flags.has("Vn") && !flags.has("Fh") {
        return Err(Failure::new("-Vn names the array of a header, so it needs -Fh"));
    }
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if let Some(name) =
        flags.value("Vn").filter(|name| !name.chars().all(is_letter) || name.starts_with(char::is_numeric))
    {
        return Err(Failure::new(format!("-Vn takes a C identifier, not '{name}'")));
    }
    let bytes = io::read(path)?;
    if flags.has("dumpbin") {
        return write_container(&flags, Container::open(&bytes).map_err(Failure::new)?.bytes());
    }
    let opened = input::open(path, &bytes, Some(flags.clone()))?;
    let options = opened.options(Options::default());
    if opened.input.language() != Language::Hlsl {
        let advice = "compile IR with `dixel llc`, or list a container with -dumpbin";
        return Err(Failure::new(format!("{} is not HLSL; {advice}", opened.source.name)));
    }
    // A repro file comes from a stranger, so its flags do not choose what is written.
    let mut flags = if opened.session.is_some() { flags.after(opened.input.flags().for_compiling()) } else { flags };
    if !flags.has("E") && opened.session.is_none() {
        flags.set("E", Some("main"));
    }
    if !flags.has("T") && !flags.has("P") && opened.session.is_none() {
        return Err(Failure::new("the target profile is missing; give one such as -T ps_6_6"));
    }
    compile(&opened.input.with_flags(flags.clone()), options, &flags, path)
}

fn compile(input: &Input, mut options: Options, flags: &Flags, path: &Path) -> Result<(), Failure> {
    if flags.has("Odump") {
        return io::print(&(input.pipeline().replace(',', "\n") + "\n"));
    }
    let lists_dependencies = !flags.has("P") && ["M", "MD", "MF"].iter().any(|name| flags.has(name));
    if lists_dependencies {
        options.emit = Emit::Preprocessed;
    } else if flags.has("passes") && !flags.has("Fo") && !flags.has("Fh") {
        options.emit = Emit::Ir;
    }
    let Output { container, text, log, diagnostics, files, .. } = timed(input, &options, flags.has("time-passes"));
    io::log(&log);
    if flags.has("H") {
        io::log(&files.iter().skip(1).map(|file| format!("; Opening file [{file}]\n")).collect::<String>());
    }
    let beside = |extension| if io::is_standard(path) { path.to_owned() } else { path.with_extension(extension) };
    let unnamed = (flags.has("P") && !flags.has("Fi")).then(|| beside("i"));
    let named = OUTPUT_FILES.iter().filter_map(|name| flags.value(name)).map(PathBuf::from);
    spare_sources(named.chain(unnamed), &files)?;
    report_to(flags, input.name(), &diagnostics)?;
    let output = |name, otherwise| flags.value(name).map_or(otherwise, PathBuf::from);
    match (container, text) {
        _ if lists_dependencies => {
            let rule = dependency_rule(flags.value("Fo").unwrap_or(input.name()), &files);
            io::write(&output("MF", if flags.has("MD") { beside("d") } else { "-".into() }), rule.as_bytes())
        }
        (_, Some(text)) if flags.has("P") => io::write(&output("Fi", beside("i")), text.as_bytes()),
        (_, Some(text)) => io::write(&output("Fc", output("Fo", "-".into())), text.as_bytes()),
        (container, None) => container.map_or(Ok(()), |bytes| write_container(flags, &bytes)),
    }
}

/// Refuses an output that would replace the shader or one of its includes.
fn spare_sources(mut outputs: impl Iterator<Item = PathBuf>, sources: &[String]) -> Result<(), Failure> {
    let sources: Vec<PathBuf> = sources.iter().filter_map(|source| std::fs::canonicalize(source).ok()).collect();
    match outputs.find(|output| output.canonicalize().is_ok_and(|output| output.is_file() && sources.contains(&output)))
    {
        Some(output) => {
            Err(Failure::new(format!("{} is a source of the shader; write to another file", output.display())))
        }
        None => Ok(()),
    }
}

/// Prints diagnostics, or writes them to the file of `-Fe`.
fn report_to(flags: &Flags, name: &str, diagnostics: &[Diagnostic]) -> Result<(), Failure> {
    let style = flags.value("fdiagnostics-format=").map(|format| match format.starts_with("msvc") {
        true => Style::Msvc,
        false => Style::Clang,
    });
    match (flags.value("Fe"), style) {
        (Some(file), _) => {
            io::write(Path::new(file), report::rendered(name, diagnostics, style.unwrap_or(Style::Plain)).as_bytes())?;
        }
        (None, Some(style)) => io::log(&report::rendered(name, diagnostics, style)),
        (None, None) => {
            return report::diagnostics(&Source { name: name.to_owned(), text: String::new() }, diagnostics);
        }
    }
    report::outcome(diagnostics)
}

/// A rule for `make`.
fn dependency_rule(target: &str, files: &[String]) -> String {
    let escaped = |name: &str| name.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#");
    format!("{}: {}\n", escaped(target), files.iter().map(|file| escaped(file)).collect::<Vec<_>>().join(" \\\n "))
}

/// Writes each file that the flags name, or with none of them prints the listing.
fn write_container(flags: &Flags, bytes: &[u8]) -> Result<(), Failure> {
    let write = |name, make: &dyn Fn(&Container) -> Result<Vec<u8>, dixel::inspect::Error>| {
        let Some(file) = flags.value(name) else { return Ok(()) };
        io::write(Path::new(file), &Container::open(bytes).and_then(|opened| make(&opened)).map_err(Failure::new)?)
    };
    flags.value("Fo").map_or(Ok(()), |file| io::write(Path::new(file), bytes))?;
    write("Fc", &|container| Ok(container.listing()?.into()))?;
    write("Frs", &|container| container.root_signature_alone())?;
    write("Fsh", &|container| Ok(container.part("HASH")?.into()))?;
    let name = flags.value("Vn").map_or_else(|| format!("g_{}", flags.value("E").unwrap_or("main")), str::to_owned);
    write("Fh", &|container| Ok(header(&container.listing()?, &name, bytes).into()))?;
    if ["Fo", "Fc", "Fh"].iter().any(|name| flags.has(name)) {
        return Ok(());
    }
    io::print(&Container::open(bytes).and_then(|container| container.listing()).map_err(Failure::new)?)
}

fn header(listing: &str, name: &str, bytes: &[u8]) -> String {
    const BYTES_PER_ROW: usize = 12;
    let row = |row: &[u8]| row.iter().map(|byte| format!("0x{byte:02x}")).collect::<Vec<_>>().join(", ");
    let rows: Vec<String> = bytes.chunks(BYTES_PER_ROW).map(row).collect();
    format!("#if 0\n{listing}\n#endif\n\nconst unsigned char {name}[] = {{\n  {}\n}};\n", rows.join(",\n  "))
}
