//! Reads what a command works on: IR, HLSL with DXC's flags, a container, a link or a repro file.

use std::ffi::OsString;
use std::path::Path;

use dixel::link::Session;
use dixel::{Flags, Input, Language, Loader, Options};

use crate::io::{self, Source};
use crate::report::Failure;

/// The commands that take DXC's flags among their own.
const TAKE_HLSL: [&str; 5] = ["inspect", "run", "check", "reduce", "link"];

#[derive(clap::Args)]
pub struct InputArgs {
    /// For HLSL, DXC's flags. They may also stand on their own: -T ps_6_6 -D FAST
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    flags: Vec<String>,
}

/// An input that was read from a file.
pub struct Opened {
    pub input: Input<'static>,
    /// The main file, for messages.
    pub source: Source,
    /// The link or repro file that held the input, if one did.
    pub session: Option<Session>,
}

impl Opened {
    /// `options`, and where they say nothing, those that came with the input.
    pub fn options(&self, options: Options) -> Options {
        match &self.session {
            Some(session) => session.options.beneath(&options),
            None => options,
        }
    }
}

impl InputArgs {
    pub fn flags(&self) -> Flags {
        Flags::from_line(&self.flags.join(" ")).with_response_files(|name| Disk.read(name))
    }

    pub fn read(&self, path: &Path) -> Result<Opened, Failure> {
        self.open(path, &io::read(path)?)
    }

    /// As [`Self::read`], for bytes that have been read.
    pub fn open(&self, path: &Path, bytes: &[u8]) -> Result<Opened, Failure> {
        let opened = open(path, bytes, self.given_flags())?;
        if opened.input.language() != Language::Hlsl {
            refuse_flags(&opened.source.name, self.given_flags().as_ref())?;
        }
        Ok(opened)
    }

    pub fn are_for_vertices(&self) -> bool {
        self.flags().value("T").is_some_and(|profile| profile.starts_with("vs_"))
    }

    pub fn given_flags(&self) -> Option<Flags> {
        (!self.flags.is_empty()).then(|| self.flags())
    }
}

/// For a file that is not HLSL.
pub fn refuse_flags(name: &str, flags: Option<&Flags>) -> Result<(), Failure> {
    flags.map_or(Ok(()), |flags| Err(Failure::new(format!("{name} is not HLSL, so it cannot take {flags}"))))
}

pub fn has_hlsl_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["hlsl", "hlsli", "fx", "fxh"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A text is HLSL if its name, or else its content, says so.
pub fn open(path: &Path, bytes: &[u8], flags: Option<Flags>) -> Result<Opened, Failure> {
    let source = io::decode_source(path, bytes)?;
    if let Some(session) = Session::from_piped(&source.text) {
        let mut session = session.map_err(Failure::new)?;
        session.add_flags(&flags.unwrap_or_default());
        return Ok(Opened { input: session.input(), source, session: Some(session) });
    }
    let is_hlsl = match path.extension().and_then(|extension| extension.to_str()) {
        _ if has_hlsl_name(path) => true,
        Some("ll" | "log") => false,
        _ => Language::of(&source.text) == Language::Hlsl,
    };
    let input = match is_hlsl {
        true => Input::hlsl(&source.name, source.text.clone(), flags.unwrap_or_default()).with_loader(Disk),
        false => Input::ir(source.text.clone()),
    };
    Ok(Opened { input, source, session: None })
}

/// Includes from the file system.
pub struct Disk;

impl Loader for Disk {
    fn read(&self, path: &str) -> Option<String> {
        let path = Some(Path::new(path)).filter(|path| path.is_file() && !io::is_standard(path))?;
        io::read_source(path).ok().map(|source| source.text)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }
}

/// Gathers DXC's flags on a command line into one `--flags`.
pub fn gather_flags(arguments: Vec<OsString>, program: impl FnOnce() -> clap::Command) -> Vec<OsString> {
    let Some(name) = arguments.get(1).and_then(|name| name.to_str()).filter(|name| TAKE_HLSL.contains(name)) else {
        return arguments;
    };
    let command = program().find_subcommand(name).cloned().unwrap_or_default();
    let own = |word: &str| {
        let is_spelled = |argument: &&clap::Arg| match word.strip_prefix("--") {
            Some(long) => argument.get_long() == long.split('=').next(),
            None => argument.get_short().is_some_and(|short| word == format!("-{short}")),
        };
        let takes_value = |argument: &clap::Arg| argument.get_action().takes_values() && !word.contains('=');
        let is_standard = matches!(word, "-h" | "--help").then_some(0);
        is_standard.or(command.get_arguments().find(is_spelled).map(|argument| usize::from(takes_value(argument))))
    };
    let (mut kept, mut flags, mut rest) = (arguments[..2].to_vec(), Vec::new(), arguments[2..].iter().cloned());
    while let Some(argument) = rest.next() {
        let word = argument.to_string_lossy().into_owned();
        let of_dxc = || Flags::values_after(&word).or(word.starts_with('@').then_some(0));
        match (own(&word), of_dxc().filter(|_| !Path::new(&word).exists())) {
            _ if word == "--" => kept.extend([argument].into_iter().chain(rest.by_ref())),
            (None, Some(values)) => flags.extend([argument].into_iter().chain(rest.by_ref().take(values))),
            (values, _) => kept.extend([argument].into_iter().chain(rest.by_ref().take(values.unwrap_or(0)))),
        }
    }
    if !flags.is_empty() {
        kept.insert(2, format!("--flags={}", Flags::new(flags.iter().map(|flag| flag.to_string_lossy()))).into());
    }
    kept
}
