//! Imports what LLVM prints for `-print-after-all`, `-print-before-all` or `-print-changed`.

use dixel_ir::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::snapshots::Recipe;
use super::{Phase, Stage, Trace};
use crate::input::banners::{Banner, banners};
use crate::session::Reports;
use crate::{Language, Options};

/// A longer log is no backend's.
const MOST_STAGES: usize = 1000;

impl Banner<'_> {
    /// The pass's name and title. The new pass manager prints only a class name, then `on` and the unit.
    fn pass(&self) -> (&str, &str) {
        let words = self.words.split_once(' ').map_or("", |(_, words)| words);
        let words = words.trim_end_matches(" omitted because no change");
        if let Some((class, _)) = words.split_once(" on ").filter(|(class, _)| !class.contains(' ')) {
            return (pass_of_class(class).unwrap_or(class), class);
        }
        match words.strip_suffix(')').and_then(|words| words.rsplit_once(" (")) {
            Some((title, name)) => (name, title),
            None => (words, words),
        }
    }
}

/// Our pass for one of LLVM's classes, which is mostly its name in other letters: `EarlyCSEPass` is `early-cse`.
fn pass_of_class(class: &str) -> Option<&'static str> {
    const RENAMED: [(&str, &str); 6] = [
        ("Inliner", "inline"),
        ("Promote", "mem2reg"),
        ("Verifier", "verify"),
        ("DXILOpLowering", "dxil-op-lower"),
        ("DXILPrepareModule", "dxil-prepare"),
        ("DXILTranslateMetadata", "dxil-translate-metadata"),
    ];
    let class = class.strip_suffix("Pass").unwrap_or(class);
    let names = || dixel_passes::all_passes().map(|pass| pass.name);
    let renamed = RENAMED.iter().find(|(known, _)| *known == class).map(|&(_, name)| name);
    renamed.or_else(|| names().find(|name| name.replace('-', "").eq_ignore_ascii_case(class)))
}

struct Dump {
    name: String,
    title: String,
    text: String,
    banner: Span,
}

impl Trace {
    /// The stages of a log. Nothing is known of what came before its first dump.
    pub(crate) fn from_log(log: &str) -> Self {
        let log = &with_line_feeds(log);
        let options = Options { passes: Some(String::new()), ..Options::default() };
        let mut trace = Self::empty(&options);
        (trace.summary.imported, trace.summary.language) = (true, Language::Log);
        let mut reports = Reports::default();
        let mut previous = String::new();
        for dump in dumps(log, &mut reports) {
            let stage = trace.snapshot_of.len();
            let changed = stage > 0 && dump.text != previous;
            let snapshot = match trace.snapshot_of.last() {
                Some(&same) if !changed => same,
                _ => trace.snapshots.add(Recipe::Verbatim(dump.text.clone()), None),
            };
            trace.snapshot_of.push(snapshot);
            let counts = changed.then(|| trace.count_changes(trace.snapshot_of[stage - 1], snapshot));
            let (added, removed) = counts.flatten().unwrap_or_default();
            if (changed || stage == 0) && trace.module(stage).is_none() {
                let message =
                    format!("the dump for {} is not IR that Dixel reads, so it is shown as text only", dump.name);
                reports.add(None, [dixel_ir::Diagnostic::warning(message).at(dump.banner)]);
            }
            let ours = dump.name.starts_with("dixel-");
            let phase = if dump.name == "input" { Phase::Source } else { Phase::Backend };
            let id = match trace.summary.stages.iter().filter(|earlier| earlier.name == dump.name).count() {
                0 => dump.name.clone(),
                runs => format!("{}#{}", dump.name, runs + 1),
            };
            let described = Stage::new(&dump.name, &dump.title, phase);
            trace.summary.stages.push(Stage { id, changed, added, removed, ours, ..described });
            previous = dump.text;
        }
        if let Some(module) = trace.module(0) {
            trace.describe(&module, dixel_dxil::metadata::validator_version(&module).ok().flatten());
        }
        reports.add(None, complaints(log));
        (trace.summary.diagnostics, trace.sources) = reports.finish(log);
        trace
    }
}

/// Makes each lone carriage return a line feed, so that places in the text stay where they are.
fn with_line_feeds(log: &str) -> String {
    log.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

/// The whole module after each pass.
fn dumps(log: &str, reports: &mut Reports) -> Vec<Dump> {
    let banners: Vec<Banner> = banners(log).collect();
    let has_after = banners.iter().any(|banner| banner.words.starts_with("After"));
    let mut dumps: Vec<Dump> = Vec::new();
    for (place, banner) in banners.iter().enumerate() {
        let body = &log[banner.line.end..banners.get(place + 1).map_or(log.len(), |next| next.line.start)];
        let is_after = banner.words.starts_with("After");
        if body.trim_start().starts_with("# Machine code") || (has_after && !is_after && !dumps.is_empty()) {
            continue;
        }
        let span = Span::new(banner.line.start, banner.line.end - 1);
        if dumps.len() == MOST_STAGES {
            let message = format!("only the first {MOST_STAGES} dumps of the log are shown");
            reports.add(None, [dixel_ir::Diagnostic::warning(message).at(span)]);
            break;
        }
        // A dump before one pass shows the result of the pass before it.
        let (name, title) = if is_after || place == 0 { banner.pass() } else { banners[place - 1].pass() };
        let text = whole_module(dumps.last().map_or("", |last| &last.text), &without_trailer(body));
        match dumps.last_mut() {
            // A function pass prints once for each function.
            Some(last) if last.name == name => last.text = text,
            None if !is_after => dumps.push(Dump { name: "input".into(), title: "Input".into(), text, banner: span }),
            _ => dumps.push(Dump { name: name.into(), title: title.into(), text, banner: span }),
        }
    }
    if dumps.is_empty() {
        dumps.push(Dump { name: "input".into(), title: "Input".into(), text: log.into(), banner: Span::NONE });
    }
    dumps
}

/// What a line says, if it is one of the tool's errors or warnings, or the start of a crash report.
fn complaint(line: &str) -> Option<dixel_ir::Diagnostic> {
    const CRASHES: [&str; 5] = ["PLEASE submit", "Stack dump", "UNREACHABLE executed", "Segmentation fault", "Aborted"];
    let is_ir = line.starts_with([' ', '\t', ';', '@', '%', '!']) || line.starts_with("attributes ");
    let after = |marker: &str| Some(line.split_once(marker).filter(|_| !is_ir)?.1.trim());
    if let Some(message) = after("error: ").or(after("LLVM ERROR: ")) {
        Some(dixel_ir::Diagnostic::error(format!("the log reports an error: {message}")))
    } else if let Some(message) = after("warning: ") {
        Some(dixel_ir::Diagnostic::warning(format!("the log reports a warning: {message}")))
    } else if let Some(condition) = after("Assertion ") {
        Some(dixel_ir::Diagnostic::error(format!("the log reports a crash: Assertion {condition}")))
    } else {
        let has_crashed = CRASHES.iter().any(|start| line.starts_with(start));
        has_crashed.then(|| dixel_ir::Diagnostic::error("the log reports a crash"))
    }
}

/// The errors and warnings in a log. A crash report, however long, is one error.
fn complaints(log: &str) -> Vec<dixel_ir::Diagnostic> {
    let (mut found, mut offset) = (Vec::<dixel_ir::Diagnostic>::new(), 0);
    for line in log.split_inclusive('\n') {
        let span = Span::new(offset, offset + line.trim_end().len());
        offset += line.len();
        let is_known = |new: &dixel_ir::Diagnostic| {
            new.message.ends_with("a crash") && found.last().is_some_and(|last| last.is_error())
        };
        found.extend(complaint(line).filter(|new| !is_known(new)).map(|new| new.at(span)));
        if let Some(((_, pass), last)) = line.split_once("\tRunning pass ").zip(found.last_mut()) {
            last.help = Some(format!("it was running the pass {}", pass.trim_end()));
        }
    }
    found
}

/// The dump with plain line ends, without the errors or the crash report that may follow it.
fn without_trailer(body: &str) -> String {
    let is_ir =
        |line: &&str| complaint(line).is_none() && !["llc:", "opt:", "```"].iter().any(|end| line.starts_with(end));
    let text: String = body.lines().take_while(is_ir).flat_map(|line| [line, "\n"]).collect();
    text.trim_matches('\n').to_owned() + "\n"
}

/// Without `-print-module-scope` a function pass prints only its function, which replaces the one in `module`.
fn whole_module(module: &str, dump: &str) -> String {
    let is_module =
        dump.lines().any(|line| ["; ModuleID", "source_filename", "target "].iter().any(|key| line.starts_with(key)));
    if is_module || module.is_empty() {
        return dump.to_owned();
    }
    let bodies: FxHashMap<&str, &str> = definitions(dump).map(|(name, body)| (name, &dump[body])).collect();
    let known: FxHashSet<&str> = definitions(module).map(|(name, _)| name).collect();
    if !bodies.is_empty() && !bodies.keys().any(|name| known.contains(name)) {
        return format!("{module}\n{dump}");
    }
    let (mut whole, mut copied) = (String::new(), 0);
    for (name, body) in definitions(module) {
        if let Some(new) = bodies.get(name) {
            whole.extend([&module[copied..body.start], new]);
            copied = body.end;
        }
    }
    whole + &module[copied..]
}

/// Each defined function's name, and where its body is: after the header's line, through the closing brace.
fn definitions(text: &str) -> impl Iterator<Item = (&str, std::ops::Range<usize>)> {
    let (mut offset, mut open) = (0, None);
    text.split_inclusive('\n').filter_map(move |line| {
        offset += line.len();
        if let Some(name) = defined_function(line) {
            open = Some((name, offset));
        }
        open.take_if(|_| line.starts_with('}')).map(|(name, start)| (name, start..offset))
    })
}

/// The name in a `define` line, without `@` and quotes.
pub(crate) fn defined_function(line: &str) -> Option<&str> {
    let (_, rest) = line.strip_prefix("define ")?.split_once('@')?;
    rest.strip_prefix('"').map_or(rest.split('(').next(), |quoted| quoted.split('"').next())
}
