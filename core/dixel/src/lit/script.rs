//! From a test's RUN lines to pipelines of commands.

use super::views::{Trouble, fails, lacks, past_limit};

const MOST_PIPELINES: usize = 256;
const MOST_WORDS: usize = 256;

/// Longer ones come before those that they begin with.
const OPERATORS: [&str; 14] = ["2>&1", "2>>", ">>", ">&", "<<", "||", "&&", "&>", "2>", "|", ";", "<", ">", "&"];

pub(super) struct Script {
    pub pipelines: Vec<Pipeline>,
    pub is_expected_to_fail: bool,
}

pub(super) struct Pipeline {
    pub line: u32,
    pub text: String,
    pub commands: Result<Vec<Command>, Trouble>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Sink {
    /// The next command, or after the last one the terminal.
    Pipe,
    Terminal,
    File(String),
}

pub(super) struct Command {
    pub words: Vec<String>,
    pub input: Option<String>,
    pub output: Sink,
    pub errors: Sink,
}

impl Script {
    pub fn read(source: &str) -> Option<Self> {
        let mut lines: Vec<(u32, String)> = Vec::new();
        let (mut is_continued, mut is_expected_to_fail) = (false, false);
        for (line, number) in source.lines().zip(1..) {
            let comment = line.trim_start_matches([';', '#', ' ', '\t', '\u{feff}', '\u{a0}']).trim_end();
            if comment == "END." {
                break;
            }
            is_expected_to_fail |= comment.strip_prefix("XFAIL:").is_some_and(|when| when.trim() == "*");
            let Some(command) = comment.strip_prefix("RUN:") else { continue };
            let piece = command.trim_start().trim_end_matches('\\');
            match lines.last_mut().filter(|_| is_continued) {
                Some((_, joined)) => joined.extend([" ", piece]),
                None => lines.push((number, piece.to_owned())),
            }
            is_continued = command.ends_with('\\');
        }
        let all = lines.iter().flat_map(|(line, text)| pipelines(*line, &text.replace('\u{a0}', " ")));
        let mut pipelines: Vec<Pipeline> = all.take(MOST_PIPELINES + 1).collect();
        if let Some(excess) = pipelines.get_mut(MOST_PIPELINES) {
            excess.commands = Err(past_limit(MOST_PIPELINES, "pipelines in a test"));
        }
        (!pipelines.is_empty()).then_some(Self { pipelines, is_expected_to_fail })
    }
}

/// Stretches of words, each with the operator after it. `shlex` cannot tell a quoted operator from a real one.
fn stretches(line: &str) -> Vec<(&str, &'static str)> {
    let (mut found, mut start, mut quote, mut is_escaped) = (Vec::new(), 0, None, false);
    for (at, character) in line.char_indices() {
        match (quote, character) {
            _ if at < start || std::mem::take(&mut is_escaped) => {}
            (None | Some('"'), '\\') => is_escaped = true,
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) => quote = quote.filter(|_| open != character),
            (None, '2') if !line[..at].ends_with([' ', '\t']) => {}
            (None, _) => {
                if let Some(operator) = OPERATORS.into_iter().find(|operator| line[at..].starts_with(operator)) {
                    found.push((&line[start..at], operator));
                    start = at + operator.len();
                }
            }
        }
    }
    found.push((&line[start..], ""));
    found
}

fn pipelines(line: u32, text: &str) -> Vec<Pipeline> {
    let pipeline = |stretches: &[(&str, &str)]| {
        let written: String = stretches.iter().flat_map(|&(words, operator)| [words, operator]).collect();
        let text = written.trim_end_matches(['&', ';']).split_whitespace().collect::<Vec<_>>().join(" ");
        (!text.is_empty()).then(|| Pipeline { line, text, commands: commands(stretches) })
    };
    stretches(text).split_inclusive(|(_, operator)| matches!(*operator, "&&" | ";")).filter_map(pipeline).collect()
}

fn commands(stretches: &[(&str, &str)]) -> Result<Vec<Command>, Trouble> {
    let command = |stretches: &[(&str, &str)]| {
        let mut command = Command { words: Vec::new(), input: None, output: Sink::Pipe, errors: Sink::Terminal };
        let mut operator = "";
        for &(text, next) in stretches {
            let mut words = shlex::split(text).ok_or_else(|| fails("a quote is not closed"))?.into_iter();
            let mut file = || words.next().ok_or_else(|| fails(format!("a file must follow {operator}")));
            match operator {
                "" => {}
                "2>&1" => command.errors = command.output.clone(),
                "<" => command.input = Some(file()?),
                ">" => command.output = Sink::File(file()?),
                "2>" => command.errors = Sink::File(file()?),
                "&>" => {
                    command.output = Sink::File(file()?);
                    command.errors = command.output.clone();
                }
                _ => return Err(lacks(format!("the shell's operator {operator}"))),
            }
            command.words.extend(words);
            operator = next;
        }
        match command.words.iter().find(|word| word.contains("%{") || *word == "%if") {
            Some(word) => Err(lacks(format!("lit's substitution {word}"))),
            None if command.words.is_empty() => Err(fails("a command is missing")),
            None => Ok(command),
        }
    };
    let all: Vec<Command> =
        stretches.split_inclusive(|(_, operator)| *operator == "|").map(command).collect::<Result<_, _>>()?;
    let words: usize = all.iter().map(|command| command.words.len()).sum();
    if words > MOST_WORDS { Err(past_limit(MOST_WORDS, "words in a pipeline")) } else { Ok(all) }
}

/// The name of a flag with one dash or two, and what follows its `=`.
pub(super) fn flag(word: &str) -> Option<(&str, Option<&str>)> {
    let flag = word.strip_prefix("--").or(word.strip_prefix('-')).filter(|flag| !flag.is_empty())?;
    Some(flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))))
}
