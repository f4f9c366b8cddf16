//! Compares two lines word by word.

use std::hash::Hash;
use std::ops::Range;

use dixel_ir::print::{Entity, Listing};
use imara_diff::{Algorithm, Diff, Token};
use rustc_hash::FxHashMap;

use super::locals::{Definition, Locals};

pub(super) type Marks = Vec<(u32, u32)>;

/// The stretches in which two sequences differ.
pub(crate) fn hunks<T: Hash + Eq>(
    before: impl Iterator<Item = T>,
    after: impl Iterator<Item = T>,
) -> Vec<(Range<usize>, Range<usize>)> {
    let mut known =
        FxHashMap::with_capacity_and_hasher(before.size_hint().0.max(after.size_hint().0), Default::default());
    let mut intern = |item| {
        let next = Token(known.len() as u32);
        *known.entry(item).or_insert(next)
    };
    let (before, after): (Vec<Token>, Vec<Token>) =
        (before.map(&mut intern).collect(), after.map(&mut intern).collect());
    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, &before, &after, known.len() as u32);
    let widen = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| (widen(hunk.before), widen(hunk.after))).collect()
}

pub(in crate::trace) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || "._-$".contains(character)
}

/// Each name, number or punctuation mark of a line, with its offset.
pub(crate) fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        start = line.len() - line[start..].trim_start().len();
        let first = line[start..].chars().next()?;
        let rest = &line[start + first.len_utf8()..];
        let goes_on = is_name_character(first) || "%@!#".contains(first);
        let end = line.len() - if goes_on { rest.trim_start_matches(is_name_character) } else { rest }.len();
        Some((start, &line[std::mem::replace(&mut start, end)..end]))
    })
}

pub(super) fn is_label(line: &str, (offset, word): (usize, &str)) -> bool {
    offset == 0 && line[word.len()..].starts_with(':')
}

/// The sigil alone for `%5`, `!5` and `#5`, and for the label `5:`. With `ignores_names`, also for `%x` and `x:`.
fn without_number<'l>(line: &str, (offset, word): (usize, &'l str), ignores_names: bool) -> &'l str {
    let sigil = match ignores_names {
        true if word.starts_with('%') => "%",
        true if is_label(line, (offset, word)) => "",
        _ => word.trim_end_matches(|digit: char| digit.is_ascii_digit()),
    };
    if matches!(sigil, "%" | "!" | "#") || (sigil.is_empty() && is_label(line, (offset, word))) { sigil } else { word }
}

pub(super) fn unnumbered(line: &str, ignores_names: bool) -> impl Iterator<Item = &str> {
    words(line).map(move |word| without_number(line, word, ignores_names))
}

/// A line, with what is known of the locals of its listing if that is only text.
#[derive(Clone, Copy)]
pub(super) struct Worded<'l> {
    pub listing: &'l Listing,
    pub line: usize,
    pub locals: Option<&'l Locals>,
}

impl<'l> Worded<'l> {
    fn text(self) -> &'l str {
        self.listing.line(self.line)
    }
}

/// A word, or for a number that stands for something, that thing.
#[derive(PartialEq, Eq, Hash)]
enum Meaning<'l> {
    Word(&'l str),
    Entity(Entity),
    Local(Definition),
}

fn meanings(Worded { listing, line, locals }: Worded<'_>) -> impl Iterator<Item = (Range<usize>, Meaning<'_>)> {
    let (text, line_start) = (listing.line(line), listing.line_range(line).start);
    let mut mentions = listing.mentions(line).iter().peekable();
    let ignores_names = locals.is_some_and(|locals| locals.ignores_names);
    words(text).map(move |(offset, word)| {
        while mentions.next_if(|mention| (mention.start as usize) < line_start + offset).is_some() {}
        let mention = mentions.peek().filter(|mention| mention.start as usize == line_start + offset);
        let meaning = match (without_number(text, (offset, word), ignores_names), mention) {
            (short, _) if short == word => Meaning::Word(word),
            (_, Some(mention)) => Meaning::Entity(mention.entity),
            (short, None) => match locals.and_then(|locals| locals.definition(line, word)) {
                Some(definition) => Meaning::Local(definition),
                None => Meaning::Word(short),
            },
        };
        (offset..offset + word.len(), meaning)
    })
}

/// A quick answer for most lines after an edit: they differ only in the numbers of the same things.
fn is_renumbered((before, old): (&Listing, usize), (after, new): (&Listing, usize)) -> bool {
    let (old_line, new_line) = (before.line_range(old), after.line_range(new));
    let (mut old_at, mut new_at) = (old_line.start, new_line.start);
    let without_digits = |text| str::trim_end_matches(text, |digit: char| digit.is_ascii_digit());
    let mut pairs = before.mentions(old).iter().zip(after.mentions(new));
    let mentions_agree = pairs.all(|(old, new)| {
        let old_text = &before.text()[std::mem::replace(&mut old_at, old.end as usize)..old.end as usize];
        let new_text = &after.text()[std::mem::replace(&mut new_at, new.end as usize)..new.end as usize];
        let stem = without_digits(old_text);
        old.entity == new.entity
            && (old_text == new_text || (stem.ends_with(['%', '!', '#']) && stem == without_digits(new_text)))
    });
    mentions_agree && before.text().get(old_at..old_line.end) == after.text().get(new_at..new_line.end)
}

/// A line that reads the same is not called changed, unless names are ignored: then only what they stand for counts.
pub(super) fn are_same(before: Worded, after: Worded) -> bool {
    let reads_the_same = || before.text() == after.text();
    let is_plainly_same = match before.locals {
        Some(locals) => !locals.ignores_names && reads_the_same(),
        None => reads_the_same() || is_renumbered((before.listing, before.line), (after.listing, after.line)),
    };
    is_plainly_same || meanings(before).map(|word| word.1).eq(meanings(after).map(|word| word.1))
}

/// Whether two lines are of one kind, and begin and end with much the same text.
pub(super) fn are_alike(before: &str, after: &str) -> bool {
    let (old, new) = (without_result(before).as_bytes(), without_result(after).as_bytes());
    let prefix = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let suffix = old[prefix..].iter().rev().zip(new[prefix..].iter().rev()).take_while(|(old, new)| old == new).count();
    opcode(before) == opcode(after) && 2 * (prefix + suffix) > old.len().min(new.len())
}

fn without_result(line: &str) -> &str {
    let line = line.trim_start();
    if line.starts_with(['%', '@', '!']) { line.split_once(" = ").map_or(line, |(_, rest)| rest) } else { line }
}

pub(super) fn opcode(line: &str) -> &str {
    words(without_result(line)).map(|(_, word)| word).find(|&word| word != "tail").unwrap_or_default()
}

/// The name that a line defines, without the suffixes that passes add: `%sum` for `%sum.i0 = ...`.
pub(super) fn stem(line: &str) -> Option<&str> {
    let (_, name) = words(line).next().filter(|_| line.contains(" = "))?;
    let stem = name.split('.').next()?;
    (stem.starts_with(['%', '@']) && stem[1..].starts_with(|first: char| !first.is_ascii_digit())).then_some(stem)
}

/// The stretches of each line that the other lacks.
pub(super) fn marks(before: Worded, after: Worded) -> (Marks, Marks) {
    let ((old_places, old), (new_places, new)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
        (meanings(before).unzip(), meanings(after).unzip());
    let (removed, added) = hunks(old.into_iter(), new.into_iter()).into_iter().unzip();
    (in_utf16(before.text(), &old_places, removed), in_utf16(after.text(), &new_places, added))
}

fn in_utf16(text: &str, places: &[Range<usize>], stretches: Vec<Range<usize>>) -> Marks {
    let (mut bytes, mut units) = (0, 0);
    let mut advance = |to: usize| {
        units += text[std::mem::replace(&mut bytes, to)..to].encode_utf16().count() as u32;
        units
    };
    let stretches = stretches.into_iter().filter(|stretch| !stretch.is_empty());
    stretches.map(|stretch| (advance(places[stretch.start].start), advance(places[stretch.end - 1].end))).collect()
}
