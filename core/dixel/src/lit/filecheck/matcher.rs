//! Takes the directives through the output, and gives each its verdict.

use std::collections::BTreeMap;
use std::ops::Range;

use super::directive::{Directive, Kind};
use super::pattern::Variables;
use super::search::Budget;
use crate::lit::views::{Trouble, fails};
use crate::lit::{Check, Verdict};

/// Directives go by their indices, which are also those of their checks. A method gives `None` once one has failed.
pub(super) struct Matcher<'a> {
    directives: &'a [Directive],
    checks: &'a mut [Check],
    output: &'a str,
    line_ends: Vec<usize>,
    variables: Variables,
    budget: Budget,
    /// Those of `--implicit-check-not`, which are the last.
    implicit: Range<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(directives: &'a [Directive], checks: &'a mut [Check], output: &'a str, variables: Variables) -> Self {
        let implicit = checks.partition_point(|check| check.line.is_some())..checks.len();
        let line_ends = output.match_indices('\n').map(|(at, _)| at).collect();
        Self { directives, checks, output, line_ends, variables, budget: Budget::for_text(output), implicit }
    }

    pub fn run(mut self, scopes_variables: bool) {
        let is_whole = self.blocks(scopes_variables) == Some(true);
        for check in &mut self.checks[self.implicit] {
            if check.verdict == Verdict::Holds && !is_whole {
                check.verdict = Verdict::NotReached;
            }
        }
    }

    /// Labels cut the output into blocks, so that a failure in one does not hide the next. Says whether all held.
    fn blocks(&mut self, scopes_variables: bool) -> Option<bool> {
        let (directives, count) = (self.directives, self.implicit.start);
        let (mut first, mut start, mut all_hold) = (0, 0, true);
        for last in (0..count).filter(|&index| directives[index].kind == Kind::Label).chain([count]) {
            let rest = start..self.output.len();
            let end = if last == count { rest.end } else { self.ordered(last, rest)?.end };
            if scopes_variables && first > 0 {
                self.variables.forget_locals();
            }
            all_hold &= self.block(first..last + 1, start..end).is_some();
            (first, start) = (last + 1, end);
        }
        Some(all_hold)
    }

    /// The index after the last directive stands for the end of the output.
    fn block(&mut self, indices: Range<usize>, mut rest: Range<usize>) -> Option<()> {
        let mut absent: Vec<usize> = self.implicit.clone().collect();
        let mut index = indices.start;
        while index < indices.end {
            let kind = self.directives[..self.implicit.start].get(index).map(|directive| directive.kind);
            let first = index;
            index += 1;
            let found = match kind {
                None => rest.end..rest.end,
                Some(Kind::Absent) => {
                    absent.push(first);
                    continue;
                }
                Some(Kind::AnyOrder) => {
                    let others = self.directives[index..].iter().take_while(|next| next.kind == Kind::AnyOrder);
                    index += others.count();
                    self.unordered(first..index, rest.clone())?
                }
                Some(_) => self.ordered(first, rest.clone())?,
            };
            let failures = absent.drain(..).filter(|&index| self.exclude(index, rest.start..found.start).is_none());
            (failures.count() == 0).then_some(())?;
            if kind.is_some_and(Kind::is_ordered) {
                absent.extend(self.implicit.clone());
            }
            rest.start = found.end;
        }
        Some(())
    }

    fn ordered(&mut self, index: usize, within: Range<usize>) -> Option<Range<usize>> {
        let kind = self.directives[index].kind;
        let mut found = self.expect(index, within.clone(), "no match")?;
        if let Kind::Later(count) = kind {
            for matches in 1..count {
                found.end =
                    self.expect(index, found.end..within.end, &format!("after {matches} of {count}, no match"))?.end;
            }
        }
        // Its pattern begins with the end of the line before.
        found.start += usize::from(kind == Kind::EmptyLine);
        let (from, line) = (self.line_at(within.start), self.line_at(found.start));
        let wanted = match kind {
            Kind::NextLine | Kind::EmptyLine => from + 1,
            Kind::SameLine => from,
            _ => line,
        };
        if line != wanted {
            let message = format!("its first match is on line {line} of the output, not on line {wanted}");
            return self.refuse(index, fails(message), Some(wanted));
        }
        self.hold(index, Some(line));
        Some(found)
    }

    /// Returns the stretch that holds all their matches, which may not overlap.
    fn unordered(&mut self, indices: Range<usize>, within: Range<usize>) -> Option<Range<usize>> {
        let mut starts_by_end: BTreeMap<usize, usize> = BTreeMap::new();
        let mut whole = within.end..within.start;
        for index in indices {
            let mut found = self.expect(index, within.clone(), "no match")?;
            while let Some((&end, _)) =
                starts_by_end.range(found.start + 1..).next().filter(|taken| *taken.1 < found.end)
            {
                found = self.expect(index, end..within.end, "no match but those of its neighbours")?;
            }
            self.hold(index, Some(self.line_at(found.start)));
            starts_by_end.entry(found.end).or_insert(found.start);
            whole = whole.start.min(found.start)..whole.end.max(found.end);
        }
        Some(whole)
    }

    fn exclude(&mut self, index: usize, within: Range<usize>) -> Option<()> {
        if let Some(found) = self.find(index, within)? {
            let line = self.line_at(found.start);
            return self.refuse(index, fails(format!("it matches line {line} of the output")), Some(line));
        }
        self.hold(index, None);
        Some(())
    }

    fn expect(&mut self, index: usize, within: Range<usize>, complaint: &str) -> Option<Range<usize>> {
        if let Some(found) = self.find(index, within.clone())? {
            return Some(found);
        }
        let Directive { kind, pattern } = &self.directives[index];
        let from = self.line_at(within.start) + u32::from(matches!(kind, Kind::NextLine | Kind::EmptyLine));
        let message = format!("{complaint} at or after line {from} of the output{}", pattern.values(&self.variables));
        self.refuse(index, fails(message), Some(from))
    }

    fn find(&mut self, index: usize, within: Range<usize>) -> Option<Option<Range<usize>>> {
        let text = &self.output[within.clone()];
        match self.directives[index].pattern.find(text, &mut self.variables, &mut self.budget) {
            Ok(found) => Some(found.map(|found| within.start + found.start..within.start + found.end)),
            Err(trouble) => self.refuse(index, trouble, None),
        }
    }

    fn line_at(&self, offset: usize) -> u32 {
        self.line_ends.partition_point(|&end| end < offset) as u32 + 1
    }

    /// Labels and implicit checks are looked at more than once, and their first failure stands.
    fn hold(&mut self, index: usize, output_line: Option<u32>) {
        let check = &mut self.checks[index];
        if check.message.is_none() {
            (check.verdict, check.output_line) = (Verdict::Holds, output_line);
        }
    }

    fn refuse<T>(&mut self, index: usize, trouble: Trouble, output_line: Option<u32>) -> Option<T> {
        let check = &mut self.checks[index];
        if check.message.is_none() {
            (check.verdict, check.message, check.output_line) = (trouble.verdict, Some(trouble.message), output_line);
        }
        None
    }
}
