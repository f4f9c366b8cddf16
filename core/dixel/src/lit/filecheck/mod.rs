//! FileCheck, with a verdict for each directive.

mod directive;
mod matcher;
mod number;
mod pattern;
mod regex;
mod search;
#[cfg(test)]
mod tests;

use self::directive::{Directive, Kind};
use self::matcher::Matcher;
use self::pattern::{Pattern, Variables};
use super::script::flag;
use super::views::{Trouble, fails, lacks};
use super::{Check, Outcome, Verdict};

/// A command line of FileCheck.
#[derive(Default)]
pub(super) struct FileCheck {
    pub check_file: String,
    pub input_file: Option<String>,
    prefixes: Vec<String>,
    comment_prefixes: Vec<String>,
    /// The patterns of `--implicit-check-not`.
    excluded: Vec<String>,
    variables: Variables,
    is_whitespace_strict: bool,
    matches_full_lines: bool,
    scopes_variables: bool,
    allows_empty_input: bool,
    allows_unused_prefixes: bool,
    /// With `--implicit-check-not` and no prefix named, a file needs no directive of its own.
    allows_no_directive: bool,
}

impl FileCheck {
    pub fn new(arguments: &[String]) -> Result<Self, Trouble> {
        let (mut own, mut words) = (Self::default(), arguments.iter());
        while let Some(word) = words.next() {
            let Some((name, attached)) = flag(word) else {
                if !std::mem::replace(&mut own.check_file, word.clone()).is_empty() {
                    return Err(fails("FileCheck is given two files of checks"));
                }
                continue;
            };
            let mut value = || {
                let value = attached.or_else(|| words.next().map(String::as_str));
                value.ok_or_else(|| fails(format!("FileCheck's flag {word} needs a value")))
            };
            let is_on = !matches!(attached, Some("false" | "0"));
            match name {
                "check-prefix" => own.prefixes.push(value()?.to_owned()),
                "check-prefixes" => own.prefixes.extend(value()?.split(',').map(str::to_owned)),
                "comment-prefixes" => own.comment_prefixes.extend(value()?.split(',').map(str::to_owned)),
                "implicit-check-not" => own.excluded.push(value()?.to_owned()),
                "input-file" => own.input_file = Some(value()?.to_owned()).filter(|file| file != "-"),
                "strict-whitespace" => own.is_whitespace_strict = is_on,
                "match-full-lines" => own.matches_full_lines = is_on,
                "enable-var-scope" => own.scopes_variables = is_on,
                "allow-empty" => own.allows_empty_input = is_on,
                "allow-unused-prefixes" => own.allows_unused_prefixes = is_on,
                "dump-input" | "dump-input-context" | "dump-input-filter" => _ = value()?,
                "v" | "vv" | "color" => {}
                "D" => own.variables.define(value()?)?,
                _ if name.starts_with('D') => own.variables.define(&word.trim_start_matches('-')[1..])?,
                _ => return Err(lacks(format!("the flag --{name} of FileCheck"))),
            }
        }
        if own.check_file.is_empty() {
            return Err(fails("FileCheck is given no file of checks"));
        }
        own.allows_no_directive = own.prefixes.is_empty() && !own.excluded.is_empty();
        for (list, usual) in [(&mut own.prefixes, &["CHECK"][..]), (&mut own.comment_prefixes, &["COM", "RUN"])] {
            if list.is_empty() {
                list.extend(usual.iter().map(|&prefix| prefix.to_owned()));
            }
        }
        let mut all: Vec<&String> = own.prefixes.iter().chain(&own.comment_prefixes).collect();
        all.sort();
        let repeated = all.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0]);
        match repeated.or(all.iter().find(|prefix| prefix.is_empty() || !prefix.chars().all(directive::is_in_word))) {
            Some(prefix) => Err(fails(format!("FileCheck's prefix '{prefix}' is repeated, or is no word"))),
            None => Ok(own),
        }
    }

    /// The outcome has no output.
    pub fn check(&self, check_text: &str, output: &str) -> Outcome {
        let (check_text, output) = (self.canonical(check_text), self.canonical(output));
        let mut found = directive::find_all(&check_text, self);
        let is_unused = |prefix: &&String| found.iter().all(|found| found.prefix != **prefix);
        let unused = self.prefixes.iter().find(is_unused).filter(|_| found.is_empty() || !self.allows_unused_prefixes);
        let unused = unused.filter(|_| !self.allows_no_directive);
        let mut message = unused.map(|prefix| format!("no line has the prefix {prefix}:"));
        if output.is_empty() && !self.allows_empty_input {
            message = Some("there is no output to check".into());
        }
        found.extend(self.excluded.iter().map(|pattern| directive::Found {
            prefix: "",
            line: None,
            text: format!("--implicit-check-not={pattern}"),
            directive: Pattern::read(pattern.trim_end(), None).map(|pattern| Directive { kind: Kind::Absent, pattern }),
        }));
        let (mut checks, mut directives) = (Vec::new(), Vec::new());
        for directive::Found { line, text, directive, .. } in found {
            let (verdict, message) = match directive.map(|directive| directives.push(directive)) {
                Ok(()) => (Verdict::NotReached, None),
                Err(trouble) => (trouble.verdict, Some(trouble.message)),
            };
            checks.push(Check { line, text, verdict, message, output_line: None });
        }
        if message.is_none() && directives.len() == checks.len() {
            Matcher::new(&directives, &mut checks, &output, self.variables.clone()).run(self.scopes_variables);
        }
        let has = |verdict| checks.iter().any(|check| check.verdict == verdict);
        let verdict = match () {
            () if message.is_some() || has(Verdict::Fails) => Verdict::Fails,
            () if has(Verdict::Unsupported) => Verdict::Unsupported,
            () => Verdict::Holds,
        };
        Outcome { verdict, message, checks, ..Outcome::default() }
    }

    /// Lines keep their numbers.
    fn canonical(&self, text: &str) -> String {
        let mut plain = String::with_capacity(text.len());
        for character in text.chars() {
            match character {
                ' ' | '\t' if !self.is_whitespace_strict => plain.extend((!plain.ends_with(' ')).then_some(' ')),
                _ => plain.push(character),
            }
        }
        plain
    }
}
