//! Carries out pipelines on files in memory. `%s` and `%t` are not replaced: they are the files' names.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiler::{Invocation, chained};
use super::filecheck::FileCheck;
use super::obj2yaml::obj2yaml;
use super::script::{Command, Pipeline, Script, Sink};
use super::views::{Trouble, fails, lacks, past_limit, unsupported};
use super::{Outcome, Run, Verdict};
use crate::input::normalized;
use crate::inspect::Container;
use crate::{Options, compile, decode};

/// What a file or a pipe holds, and where that came from.
#[derive(Clone, Default)]
struct Data {
    bytes: Rc<[u8]>,
    /// The bytes of the test that it is, or that were compiled to it.
    part: Range<usize>,
    /// How they were compiled.
    options: Option<Options>,
    /// What to add to its line numbers to get the test's, if it is a part of the test.
    lines_before: Option<u32>,
    /// Why its bytes could not be made.
    missing: Option<String>,
}

pub(super) struct Shell {
    /// A rehearsal follows the files and finds what is missing, but compiles and checks nothing.
    is_rehearsal: bool,
    files: FxHashMap<String, Data>,
    folder: String,
    /// Of the pipeline at hand.
    run: Run,
    outcome: Outcome,
    terminal: String,
}

impl Shell {
    pub fn new(source: &str) -> Self {
        let test =
            Data { bytes: source.as_bytes().into(), part: 0..source.len(), lines_before: Some(0), ..Data::default() };
        let files = [("%s".to_owned(), test), ("/dev/null".to_owned(), Data::default())].into_iter().collect();
        let (run, outcome, folder, terminal) = Default::default();
        Self { is_rehearsal: false, files, folder, run, outcome, terminal }
    }

    pub fn rehearsal(source: &str) -> Self {
        Self { is_rehearsal: true, ..Self::new(source) }
    }

    pub fn run(mut self, script: &Script) -> Vec<(Run, Outcome)> {
        script.pipelines.iter().enumerate().map(|(index, pipeline)| self.pipeline(index, pipeline)).collect()
    }

    fn pipeline(&mut self, index: usize, pipeline: &Pipeline) -> (Run, Outcome) {
        self.run = Run { index, line: pipeline.line, command: pipeline.text.clone(), ..Run::default() };
        match &pipeline.commands {
            Ok(commands) => {
                let last = commands.iter().fold(Data::default(), |piped, command| self.command(command, piped));
                self.print(&last.bytes);
            }
            Err(trouble) => self.report(trouble.clone()),
        }
        let (run, mut outcome) = (std::mem::take(&mut self.run), std::mem::take(&mut self.outcome));
        let terminal = std::mem::take(&mut self.terminal);
        if outcome.output.is_empty() {
            outcome.output = terminal;
        }
        (run, outcome)
    }

    /// The first trouble counts. Once something is missing, nothing more is carried out.
    fn report(&mut self, Trouble { verdict, message }: Trouble) {
        if verdict == Verdict::Unsupported {
            self.run.missing.get_or_insert_with(|| message.clone());
        }
        if self.outcome.verdict == Verdict::Holds {
            (self.outcome.verdict, self.outcome.message) = (verdict, Some(message));
        }
    }

    fn is_live(&self) -> bool {
        !self.is_rehearsal && self.run.missing.is_none()
    }

    fn print(&mut self, bytes: &[u8]) {
        self.terminal += std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).unwrap_or_default();
    }

    fn path(&self, name: &str) -> String {
        normalized(&if name.starts_with(['%', '/']) { name.to_owned() } else { format!("{}/{name}", self.folder) })
    }

    fn read(&mut self, name: &str) -> Data {
        let absent = || Data { missing: Some(lacks(format!("the file {name}")).message), ..Data::default() };
        let data = self.files.get(&self.path(name)).cloned().unwrap_or_else(absent);
        if let Some(message) = data.missing.clone() {
            self.report(unsupported(message));
        }
        data
    }

    fn write(&mut self, name: &str, data: Data) {
        if name != "/dev/null" {
            self.files.insert(self.path(name), Data { missing: self.run.missing.clone(), ..data });
        }
    }

    /// Returns what goes down the pipe.
    fn command(&mut self, command: &Command, piped: Data) -> Data {
        let input = command.input.as_ref().map_or(piped, |name| self.read(name));
        let wrappers = command.words.iter().take_while(|word| matches!(word.as_str(), "not" | "--crash" | "dixel"));
        let must_fail = wrappers.clone().filter(|word| *word == "not").count() % 2 == 1;
        let Some((tool, arguments)) = command.words[wrappers.count()..].split_first() else { return input };
        let mut errors = String::new();
        let (mut output, error) = match tool.as_str() {
            "opt" | "llc" => self.compile(Invocation::read(tool, arguments), input, &mut errors),
            "FileCheck" => return self.file_check(arguments, input, must_fail),
            _ => {
                if must_fail {
                    self.report(lacks(format!("the exit status of {tool}")));
                }
                (self.utility(tool, arguments, input), None)
            }
        };
        match error {
            Some(error) if !must_fail => self.report(fails(format!("{tool} fails: {error}"))),
            None if must_fail && self.is_live() => self.report(fails(format!("{tool} should fail, and does not"))),
            _ => {}
        }
        let mut errors = Data { bytes: errors.as_bytes().into(), lines_before: None, ..output.clone() };
        if command.errors == command.output {
            let mut both = [std::mem::take(&mut errors.bytes), output.bytes];
            // A container can still be read with warnings after it.
            if both[1].starts_with(b"DXBC") {
                both.reverse();
            }
            output.bytes = both.concat().into();
        }
        let mut piped = Data::default();
        for (sink, data) in [(&command.errors, errors), (&command.output, output)] {
            match sink {
                Sink::Pipe => piped = data,
                Sink::Terminal => self.print(&data.bytes),
                Sink::File(name) => self.write(name, data),
            }
        }
        piped
    }

    /// Returns standard output, and the first error.
    fn compile(&mut self, invocation: Invocation, piped: Data, log: &mut String) -> (Data, Option<String>) {
        let Invocation { choices, options, input, output, trouble } = invocation;
        let input = input.map_or(piped, |name| self.read(&name));
        trouble.into_iter().for_each(|trouble| self.report(trouble));
        let choices = input.options.as_ref().map_or(choices.clone(), |earlier| chained(earlier, &choices));
        let mut made = Data { part: input.part, options: Some(choices), ..Data::default() };
        self.note_origin(&made);
        let mut error = None;
        if self.is_live() {
            let compiled = match decode(&input.bytes) {
                Ok(text) => compile(&text, &options),
                Err(error) => crate::Output { diagnostics: vec![*error], ..Default::default() },
            };
            *log = compiled.log;
            for diagnostic in &compiled.diagnostics {
                *log += &format!("{diagnostic}\n");
                log.extend(diagnostic.site.iter().map(|site| format!("{}\n", site.line_text)));
                log.extend(diagnostic.help.iter().map(|help| format!("help: {help}\n")));
                log.extend(diagnostic.notes.iter().map(|note| format!("note: {}\n", note.message)));
            }
            error = compiled.diagnostics.into_iter().find(crate::Diagnostic::is_error).map(|error| error.message);
            if let Some(name) = error.as_deref().and_then(|error| error.strip_prefix("unknown intrinsic ")) {
                self.report(lacks(format!("the intrinsic {name}")));
            }
            made.bytes = compiled.container.or(compiled.text.map(String::into_bytes)).unwrap_or_default().into();
        }
        if let Some(name) = output {
            self.write(&name, made.clone());
            made.bytes = Rc::default();
        }
        (made, error)
    }

    fn note_origin(&mut self, data: &Data) {
        if data.options.is_some() {
            (self.run.part, self.run.options) = (data.part.clone(), data.options.clone());
        }
    }

    fn file_check(&mut self, arguments: &[String], piped: Data, must_fail: bool) -> Data {
        self.run.is_checked = true;
        let Ok(tool) = FileCheck::new(arguments).map_err(|trouble| self.report(trouble)) else {
            return Data::default();
        };
        let input = tool.input_file.as_ref().map_or(piped, |name| self.read(name));
        let checks = self.read(&tool.check_file);
        self.note_origin(&input);
        if self.is_live() {
            let output = String::from_utf8_lossy(&input.bytes).into_owned();
            let mut own = tool.check(&String::from_utf8_lossy(&checks.bytes), &output);
            for check in &mut own.checks {
                check.line = check.line.zip(checks.lines_before).map(|(line, before)| line + before);
            }
            match (must_fail, own.verdict) {
                (true, Verdict::Holds) => self.report(fails("FileCheck should fail, and does not")),
                (true, Verdict::Fails) => {}
                _ if self.outcome.verdict != Verdict::Holds => {}
                _ => (self.outcome.verdict, self.outcome.message) = (own.verdict, own.message),
            }
            (self.outcome.output, self.outcome.checks) = (output, own.checks);
        }
        Data::default()
    }

    fn utility(&mut self, tool: &str, arguments: &[String], piped: Data) -> Data {
        let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
        match (tool, &words[..]) {
            ("mkdir" | "true", _) => {}
            ("rm", _) => {
                let paths: Vec<String> = words.iter().map(|word| self.path(word)).collect();
                self.files.retain(|file, _| !paths.iter().any(|path| Path::new(file).starts_with(path)));
            }
            ("cd", [folder]) => self.folder = self.path(folder),
            ("cat", []) => return piped,
            ("cat", [file]) => return self.read(file),
            ("split-file", [file, folder] | ["--no-leading-lines", file, folder]) => self.split(file, folder, false),
            ("split-file", ["--leading-lines", file, folder] | [file, folder, "--leading-lines"]) => {
                self.split(file, folder, true);
            }
            ("dxil-dis", [] | ["-o", "-"]) => return self.explain(piped, disassemble),
            ("obj2yaml", []) => return self.explain(piped, obj2yaml),
            ("dxil-dis", [file, "-o", "-"] | ["-o", "-", file]) | ("obj2yaml", [file]) => {
                let container = self.read(file);
                return self.explain(container, if tool == "obj2yaml" { obj2yaml } else { disassemble });
            }
            ("cat" | "split-file" | "dxil-dis" | "obj2yaml", _) => self.report(lacks(format!("this use of {tool}"))),
            _ => {
                self.report(lacks(format!("the tool {tool}")));
                // What it was to look at can still be compiled and shown.
                let named = words.iter().find_map(|word| self.files.get(&self.path(word))).cloned();
                self.note_origin(&named.unwrap_or(piped));
            }
        }
        Data::default()
    }

    fn explain(&mut self, container: Data, tool: fn(&[u8]) -> Result<String, Trouble>) -> Data {
        self.note_origin(&container);
        // What no compiler made is no container, as a rehearsal can tell too.
        if !self.is_live() && container.options.is_some() {
            return container;
        }
        let text = tool(&container.bytes).map_err(|trouble| self.report(trouble)).unwrap_or_default();
        Data { bytes: text.as_bytes().into(), ..container }
    }

    /// A line such as `;--- name` begins a part.
    fn split(&mut self, file: &str, folder: &str, keeps_numbers: bool) {
        const MOST_PARTS: usize = 256;
        let whole = self.read(file);
        let (mut starts, mut at) = (Vec::new(), 0);
        for (line, number) in whole.bytes.split_inclusive(|&byte| byte == b'\n').zip(1u32..) {
            if let Some(name) = line.strip_prefix(b"//").or(line.get(1..)).and_then(|rest| rest.strip_prefix(b"--- ")) {
                starts.push((at..at + line.len(), number, String::from_utf8_lossy(name)));
            }
            at += line.len();
        }
        if starts.len() > MOST_PARTS {
            return self.report(past_limit(MOST_PARTS, "parts in a test"));
        }
        for (index, (separator, number, name)) in starts.iter().enumerate() {
            let part = separator.end..starts.get(index + 1).map_or(at, |(next, ..)| next.start);
            let padding = if keeps_numbers { *number } else { 0 };
            let data = Data {
                bytes: [&b"\n".repeat(padding as usize), &whole.bytes[part.clone()]].concat().into(),
                part: whole.part.start + part.start..whole.part.start + part.end,
                lines_before: whole.lines_before.map(|before| before + number - padding),
                ..Data::default()
            };
            self.write(&format!("{folder}/{}", name.trim()), data);
        }
    }
}

fn disassemble(container: &[u8]) -> Result<String, Trouble> {
    // The module with debug information, if there is one.
    let listing =
        Container::open(container).and_then(|opened| opened.disassemble(opened.part("ILDB").ok().and(Some("ILDB"))));
    listing.map(|listing| listing.text).map_err(|error| fails(format!("dxil-dis fails: {error}")))
}
