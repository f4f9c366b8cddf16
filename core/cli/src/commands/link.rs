//! `dixel link`: makes and opens the playground's links and repro files.

use std::path::{Path, PathBuf};

use crate::commands::compile::TargetArgs;
use crate::io;
use crate::link::{Lines, Options, Session, Side, View, is_repro};
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// IR, a log or a repro file to make a link of; with --open, a link, or a file that holds one or a repro
    #[arg(default_value = "-")]
    input: String,
    /// Write the source that the input holds, and list its settings on standard error
    #[arg(long)]
    open: bool,
    /// Write a repro file, which has no limit on size, in place of the link or the source
    #[arg(long)]
    repro: bool,
    /// The file to write
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://localhost:4173/")]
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
}

fn parse_lines(text: &str) -> Result<Lines, &'static str> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    match (from.parse(), to.parse()) {
        (Ok(from @ 1..), Ok(to)) if from <= to => Ok(Lines { side: Side::After, from, to }),
        _ => Err("expected a line such as 12, or a range such as 12-15"),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let is_link = args.input.contains('#') && !Path::new(&args.input).exists();
    let opens = args.open || is_link;
    let text = if is_link { args.input.clone() } else { io::read_source(Path::new(&args.input))?.text };
    let session = if is_repro(&text) {
        Session::from_repro(&text).map_err(Failure::new)?
    } else if opens {
        Session::from_link(&text).map_err(Failure::new)?
    } else {
        args.new_session(text)
    };

    let output = if opens && !args.repro {
        io::log(&describe(&session));
        session.source
    } else if args.repro {
        args.apply_to(session).to_repro().map_err(Failure::new)?
    } else {
        let page = args.page.split('#').next().unwrap_or_default();
        format!("{page}#{}\n", args.apply_to(session).to_fragment().map_err(Failure::new)?)
    };
    io::write(&args.output, output.as_bytes())
}

impl Args {
    fn new_session(&self, source: String) -> Session {
        let path = Path::new(&self.input);
        let name = path.file_stem().filter(|_| !io::is_standard(path)).map(|stem| stem.to_string_lossy().into_owned());
        let from_run_line = dixel::options_from_run_line(&source).unwrap_or_default();
        let options = overridden(Options::default(), from_run_line);
        Session { dixel: Some(env!("CARGO_PKG_VERSION").to_owned()), name, options, source, ..Session::default() }
    }

    /// The session, with whatever the flags say in place of what it held.
    fn apply_to(&self, session: Session) -> Session {
        let mut flags = self.target.options();
        flags.sign = self.sign;
        let view = View {
            pass: self.pass.clone().or(session.view.pass),
            base: self.base.clone().or(session.view.base),
            function: self.function.clone().or(session.view.function),
            lines: self.lines.or(session.view.lines),
        };
        let note = self.note.clone().or(session.note);
        Session { options: overridden(session.options, flags), view, note, ..session }
    }
}

fn overridden(old: Options, new: dixel::Options) -> Options {
    Options {
        triple: new.triple.or(old.triple),
        shader_model: new.shader_model.or(old.shader_model),
        stage: new.stage.or(old.stage),
        validator_version: new.validator_version.or(old.validator_version),
        passes: new.passes.or(old.passes),
        start_after: new.start_after.or(old.start_after),
        stop_after: new.stop_after.or(old.stop_after),
        verify_each: new.verify_each.then_some(true).or(old.verify_each),
        sign: new.sign.then_some(true).or(old.sign),
    }
}

/// One line for each setting. A link comes from a stranger, so its control characters are escaped.
fn describe(Session { dixel, options, view, note, .. }: &Session) -> String {
    let flag = |value: Option<bool>| (value == Some(true)).then(|| "yes".to_owned());
    let settings = [
        ("made by Dixel", dixel),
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
