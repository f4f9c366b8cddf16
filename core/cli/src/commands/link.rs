//! `dixel link`: makes and opens the playground's links and repro files.

use std::path::{Component, Path, PathBuf};

use dixel::link::{Lines, Session, is_repro};
use dixel::trace::Side;
use dixel::{Input, Language};

use super::compile::TargetArgs;
use super::input::InputArgs;
use crate::io;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// HLSL, IR, a log or a repro file to make a link of; with --open, a link, or a file that holds one or a repro
    #[arg(default_value = "-")]
    input: String,
    /// Write what the input holds, ready for a pipe, and list its settings on standard error
    #[arg(long)]
    open: bool,
    /// Write a repro file, which has no limit on size, in place of the link or the source
    #[arg(long)]
    repro: bool,
    /// The file to write; for the files of HLSL, a folder
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    page: String,
    /// The pass to show
    #[arg(long, conflicts_with = "open")]
    pass: Option<String>,
    /// The stage to compare it with, if not the one before
    #[arg(long, value_name = "PASS", conflicts_with = "open")]
    base: Option<String>,
    /// The function to show
    #[arg(long, value_name = "NAME", conflicts_with = "open")]
    function: Option<String>,
    /// The lines to select in the IR after the pass: 12, or 12-15
    #[arg(long, value_parser = parse_lines, conflicts_with = "open")]
    lines: Option<Lines>,
    /// A note for whoever opens the link
    #[arg(long, value_name = "TEXT", conflicts_with = "open")]
    note: Option<String>,
    /// Have the page sign the container
    #[arg(long, conflicts_with = "open")]
    sign: bool,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    hlsl: InputArgs,
}

fn parse_lines(text: &str) -> Result<Lines, &'static str> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    match (from.parse(), to.parse()) {
        (Ok(from @ 1..), Ok(to)) if from <= to => Ok(Lines::new(Side::After, from, to)),
        _ => Err("expected a line such as 12, or a range such as 12-15"),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let path = Path::new(&args.input);
    let is_link = args.input.contains('#') && !path.exists();
    let opens = args.open || is_link;
    let session = if opens {
        let text = if is_link { args.input.clone() } else { io::read_source(path)?.text };
        if is_repro(&text) { Session::from_repro(&text) } else { Session::from_link(&text) }.map_err(Failure::new)?
    } else {
        args.new_session(path)?
    };
    let output = if args.repro {
        args.apply_to(session).to_repro()
    } else if opens {
        io::log(&describe(&session));
        return unpack(&session, &args.output);
    } else {
        let page = args.page.split('#').next().unwrap_or_default();
        format!("{page}#{}\n", args.apply_to(session).to_fragment().map_err(Failure::new)?)
    };
    io::write(&args.output, output.as_bytes())
}

fn unpack(session: &Session, output: &Path) -> Result<(), Failure> {
    let input = session.input();
    match input.language() {
        _ if io::is_standard(output) => io::print(&session.to_piped()),
        Language::Hlsl => write_files(&input, output),
        _ => io::write(output, input.text().as_bytes()),
    }
}

/// A link comes from a stranger, so its files stay within the folder, and replace nothing.
pub fn write_files(input: &Input, folder: &Path) -> Result<(), Failure> {
    let files: Vec<_> = input.files().map(|file| (PathBuf::from(file.name.replace('\\', "/")), file.text)).collect();
    for (name, _) in &files {
        if !name.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir)) {
            return Err(Failure::new(format!("the file {name:?} would lie outside the folder; use --repro")));
        }
        if folder.join(name).symlink_metadata().is_ok() {
            return Err(Failure::new(format!("{:?} is there already; choose another folder", folder.join(name))));
        }
    }
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .map_err(|error| Failure::new(format!("cannot write {path:?}: {error}")))?;
        io::write(&path, text.as_bytes())
    })
}

impl Args {
    fn new_session(&self, path: &Path) -> Result<Session, Failure> {
        let opened = self.hlsl.read(path)?;
        if let Some(session) = opened.session {
            return Ok(session);
        }
        let mut session = Session::new(&opened.input);
        let stem = path.file_stem().filter(|_| !io::is_standard(path));
        session.name = stem.map(|stem| stem.to_string_lossy().into_owned());
        session.options.replace_with(&dixel::options_from_run_line(&opened.source.text).unwrap_or_default());
        Ok(session)
    }

    /// The session, with whatever the flags say in place of what it held.
    fn apply_to(&self, mut session: Session) -> Session {
        let mut options = self.target.options();
        options.sign = self.sign;
        session.options.replace_with(&options);
        let view = &mut session.view;
        view.pass = self.pass.clone().or(view.pass.take());
        view.base = self.base.clone().or(view.base.take());
        view.function = self.function.clone().or(view.function.take());
        view.lines = self.lines.or(view.lines);
        session.note = self.note.clone().or(session.note.take());
        session
    }
}

/// One line for each setting. A link comes from a stranger, so its control characters are escaped.
fn describe(session: &Session) -> String {
    let (Session { dixel, options, view, note, .. }, input) = (session, session.input());
    let of_hlsl = |text: String| (input.language() == Language::Hlsl).then_some(text);
    let flag = |value: Option<bool>| (value == Some(true)).then(|| "yes".to_owned());
    let settings = [
        ("made by Dixel", dixel),
        ("files", &of_hlsl(input.files().map(|file| file.name).collect::<Vec<_>>().join(" "))),
        ("flags", &of_hlsl(input.flags().to_string())),
        ("mtriple", &options.triple),
        ("shader-model", &options.shader_model),
        ("stage", &options.stage),
        ("validator-version", &options.validator_version),
        ("passes", &options.passes),
        ("start-after", &options.start_after),
        ("stop-after", &options.stop_after),
        ("verify-each", &flag(options.verify_each)),
        ("sign", &flag(options.sign)),
        ("pass", &view.pass),
        ("base", &view.base),
        ("function", &view.function),
        ("lines", &view.lines.map(|lines| format!("{}-{}", lines.from, lines.to))),
        ("note", note),
    ];
    let line = |(name, value): &(&str, &Option<String>)| Some(format!("{name}: {}\n", value.as_ref()?.escape_debug()));
    settings.iter().filter_map(line).collect()
}
