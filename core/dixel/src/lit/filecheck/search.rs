//! Finds the match that POSIX asks for: the first, and of those that start there the longest.
//!
//! `regex-lite` knows no back-references, and takes the first alternative that fits. So for a pattern with either it
//! only proposes a start, from which the parts are fitted one by one.

use regex_lite::{Regex, RegexBuilder};
use rustc_hash::FxHashSet;

use super::regex::Block;
use crate::lit::views::{Trouble, lacks, past_limit};

pub(super) enum Part {
    Text(String),
    Regex(Block),
    /// What an earlier part matched.
    Again(usize),
}

/// How many more bytes may be searched. Without it, many `-DAG` or `-NOT` lines would take quadratic time.
pub(super) struct Budget {
    left: usize,
    whole: usize,
}

impl Budget {
    /// Plain text is found this many times as fast as a regular expression.
    const TEXT_SPEED: usize = 32;
    const COMPILING: usize = 256;
    /// In bytes when compiled. A search takes time in step with this, as well as with the text.
    const LARGEST_REGEX: usize = 1 << 17;

    pub fn for_text(text: &str) -> Self {
        let whole = text.len().saturating_mul(16).saturating_add(1 << 24);
        Self { left: whole, whole }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Trouble> {
        self.left = self.left.saturating_sub(bytes + 1);
        if self.left == 0 { Err(past_limit(self.whole, "bytes searched")) } else { Ok(()) }
    }

    fn compile(&mut self, source: &str) -> Result<Regex, Trouble> {
        self.spend(Self::COMPILING)?;
        let regex = RegexBuilder::new(source).size_limit(Self::LARGEST_REGEX).build();
        regex.map_err(|error| lacks(format!("support for this regular expression ({error})")))
    }
}

/// Where each part starts, and where the last ends.
pub(super) fn search(parts: &[Part], text: &str, budget: &mut Budget) -> Result<Option<Vec<usize>>, Trouble> {
    budget.spend(8)?;
    let plain = parts.iter().map(|part| if let Part::Text(text) = part { Some(text.as_str()) } else { None });
    if let Some(texts) = plain.collect::<Option<Vec<&str>>>() {
        let start = text.find(&texts.concat());
        budget.spend(start.unwrap_or(text.len()) / Budget::TEXT_SPEED)?;
        let edges = |start| texts.iter().fold(vec![start], |edges, text| ending(edges, text.len()));
        return Ok(start.map(edges));
    }
    let groups: String = parts.iter().flat_map(|part| ["(".into(), source(part, parts), ")".into()]).collect();
    let whole = budget.compile(&format!("(?m){groups}"))?;
    let is_exact =
        parts.iter().all(|part| matches!(part, Part::Text(_) | Part::Regex(Block { has_choices: false, .. })));
    let mut fitter = if is_exact { None } else { Some(Fitter::new(parts, text, budget)?) };
    let mut from = 0;
    loop {
        let found = whole.find_at(text, from);
        budget.spend(found.map_or(text.len(), |found| found.end()) - from)?;
        let Some(start) = found.map(|found| found.start()) else { return Ok(None) };
        let Some(fitter) = &mut fitter else {
            let ends = |groups: regex_lite::Captures| groups.iter().skip(1).flatten().map(|part| part.end()).collect();
            return Ok(whole.captures_at(text, start).map(|groups| [vec![start], ends(groups)].concat()));
        };
        fitter.extend(&mut vec![start], budget)?;
        match (fitter.best.take(), text[start..].chars().next()) {
            (None, Some(first)) => from = start + first.len_utf8(),
            (best, _) => return Ok(best),
        }
    }
}

fn ending(mut edges: Vec<usize>, length: usize) -> Vec<usize> {
    edges.push(edges[edges.len() - 1] + length);
    edges
}

fn source(part: &Part, parts: &[Part]) -> String {
    match part {
        Part::Text(text) => regex_lite::escape(text),
        Part::Regex(block) => block.source.clone(),
        Part::Again(earlier) => source(&parts[*earlier], parts),
    }
}

struct Fitter<'a> {
    parts: &'a [Part],
    text: &'a str,
    /// Each matches all of its part, between one character on either side, by which `^` and `$` are told.
    regexes: Vec<Option<Regex>>,
    /// From this part on, what fits does not depend on what came before.
    free_from: usize,
    tried: FxHashSet<(usize, usize)>,
    best: Option<Vec<usize>>,
}

impl<'a> Fitter<'a> {
    fn new(parts: &'a [Part], text: &'a str, budget: &mut Budget) -> Result<Self, Trouble> {
        let regex = |part: &Part| match part {
            Part::Regex(block) => budget.compile(&format!(r"\A(?s:.)(?m:{})(?s:.)\z", block.source)).map(Some),
            _ => Ok(None),
        };
        let regexes = parts.iter().map(regex).collect::<Result<_, _>>()?;
        let free_from = parts.iter().rposition(|part| matches!(part, Part::Again(_))).map_or(0, |last| last + 1);
        Ok(Self { parts, text, regexes, free_from, tried: FxHashSet::default(), best: None })
    }

    /// Tries every way to fit the next part, longest first, since of equal matches the earlier parts take most.
    fn extend(&mut self, edges: &mut Vec<usize>, budget: &mut Budget) -> Result<(), Trouble> {
        let (index, text) = (edges.len() - 1, self.text);
        let at = edges[index];
        if index >= self.free_from && !self.tried.insert((index, at)) {
            return Ok(());
        }
        let rest = &text[at..];
        let exactly = |wanted: &str| if rest.starts_with(wanted) { wanted.len()..wanted.len() + 1 } else { 0..0 };
        let lengths = match self.parts.get(index) {
            Some(Part::Text(wanted)) => exactly(wanted),
            Some(&Part::Again(earlier)) => exactly(&text[edges[earlier]..edges[earlier + 1]]),
            Some(Part::Regex(block)) => 0..rest.find('\n').filter(|_| !block.spans_lines).unwrap_or(rest.len()) + 1,
            None => {
                if self.best.as_ref().is_none_or(|best| best[index] < at) {
                    self.best = Some(edges.clone());
                }
                return Ok(());
            }
        };
        budget.spend(lengths.len() / 4)?;
        let next = if let Some(Part::Text(next)) = self.parts.get(index + 1) { next.as_str() } else { "" };
        for length in lengths.rev().filter(|&length| rest.get(length..).is_some_and(|after| after.starts_with(next))) {
            if let Some(regex) = &self.regexes[index] {
                budget.spend(length)?;
                let [before, after] = [text[..at].chars().next_back(), rest[length..].chars().next()];
                if !regex.is_match(&format!("{}{}{}", before.unwrap_or('\n'), &rest[..length], after.unwrap_or('\n'))) {
                    continue;
                }
            }
            edges.push(at + length);
            self.extend(edges, budget)?;
            edges.pop();
        }
        Ok(())
    }
}
