//! Compares two modules as text. One more constant or instruction renumbers most records, and no line but its own.

use rustc_hash::FxHashMap;

use super::Pairing;
use crate::inspect::{Compared, Difference, Disassembly};
use crate::trace::words::{hunks, words};

struct Line<'t> {
    number: u32,
    text: &'t str,
    /// The function whose definition it is part of.
    function: &'t str,
}

/// What a compiler makes up, such as `%5`, `%add.i3`, `!5` or `#5`, with the function in which it holds.
type Numbered<'t> = (&'t str, char, &'t str);

impl<'t> Line<'t> {
    fn numbered(&self, word: &'t str) -> Option<Numbered<'t>> {
        let (sigil, name) = (word.chars().next()?, word.strip_prefix(['%', '!', '#'])?);
        let is_number = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
        (is_number || sigil == '%').then_some((if sigil == '%' { self.function } else { "" }, sigil, name))
    }

    fn label(&self) -> Option<&'t str> {
        let first = self.text.split(' ').next()?;
        first.strip_suffix(':').or_else(|| self.text.strip_prefix("; <label>:")?.split_whitespace().next())
    }

    fn defines(&self) -> Option<Numbered<'t>> {
        let of_value = || self.numbered(self.text.split_once(" = ")?.0.split_whitespace().last()?);
        self.label().map(|name| (self.function, '%', name)).or_else(of_value)
    }

    /// A label's line says nothing but names and numbers.
    fn content(&self) -> &'t str {
        if self.label().is_some() { "label" } else { self.text }
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut function = "";
    let line = |(number, text)| {
        function = crate::trace::defined_function(text).unwrap_or(function);
        let line = Line { number, text, function };
        if text == "}" {
            function = "";
        }
        line
    };
    (0..).zip(text.lines()).map(line).filter(|line| !line.text.is_empty()).collect()
}

/// Lines that are the same but for their numbers stand side by side, as do those that replace each other.
fn aligned<'l, 't>(old: &'l [Line<'t>], new: &'l [Line<'t>]) -> Vec<Pairing<&'l Line<'t>>> {
    let key = |line: &Line<'t>| {
        let plain = |(_, word)| line.numbered(word).map_or(word, |_| &word[..1]);
        words(line.content()).map(plain).collect::<Vec<_>>()
    };
    let (mut pairs, mut next) = (Vec::new(), (0, 0));
    let end = (old.len()..old.len(), new.len()..new.len());
    for (removed, added) in hunks(old.iter().map(key), new.iter().map(key)).into_iter().chain([end]) {
        pairs.extend(old[next.0..removed.start].iter().zip(&new[next.1..]).map(|(old, new)| (Some(old), Some(new))));
        next = (removed.end, added.end);
        let (removed, added) = (&old[removed], &new[added]);
        pairs.extend((0..removed.len().max(added.len())).map(|index| (removed.get(index), added.get(index))));
    }
    pairs
}

/// The lines that differ in more than a consistent renaming.
pub(super) fn differences([first, second]: [&Disassembly; 2]) -> Vec<Difference> {
    let (old, new) = (lines(&first.text), lines(&second.text));
    let pairs = aligned(&old, &new);
    let renumbered: FxHashMap<Numbered, Numbered> =
        pairs.iter().filter_map(|&(old, new)| old?.defines().zip(new?.defines())).collect();
    let are_same = |old: &Line, new: &Line| {
        let meanings = words(old.content()).map(|(_, word)| match old.numbered(word) {
            Some(number) => Ok(renumbered.get(&number).map_or((number.1, number.2), |new| (new.1, new.2))),
            None => Err(word),
        });
        meanings.eq(words(new.content()).map(|(_, word)| new.numbered(word).map(|new| (new.1, new.2)).ok_or(word)))
    };
    let records = [first, second].map(|module| module.lines.iter().copied().collect::<FxHashMap<_, _>>());
    let compared = |side: usize, line: &Line| Compared {
        value: line.text.trim().to_owned(),
        bits: records[side].get(&line.number).copied(),
    };
    let differing = pairs.into_iter().filter(|&(old, new)| !old.zip(new).is_some_and(|(old, new)| are_same(old, new)));
    let difference = |(old, new): Pairing<&Line>| {
        let line = new.or(old)?;
        let scope = if line.function.is_empty() { "module".to_owned() } else { format!("@{}", line.function) };
        let (first, second) = (old.map(|line| compared(0, line)), new.map(|line| compared(1, line)));
        Some(Difference { path: vec![scope, format!("line {}", line.number + 1)], first, second })
    };
    differing.filter_map(difference).collect()
}
