//! What `%5` stands for in a listing that is only text: the row of the diff that defines it.

use dixel_ir::print::Listing;
use rustc_hash::FxHashMap;

use super::words::{is_label, words};

/// The row of a definition, and its place in that row.
pub(super) type Definition = (usize, usize);

type Scope = FxHashMap<Box<str>, Definition>;

#[derive(Default)]
pub(super) struct Locals {
    /// Whether a local's name counts for as little as a number does.
    pub ignores_names: bool,
    types: Scope,
    /// Each function's first line, and its values and blocks.
    functions: Vec<(usize, Scope)>,
}

impl Locals {
    /// `rows` has each row of the diff that shows a line of `listing`, and that line.
    pub fn new(listing: &Listing, rows: impl Iterator<Item = (usize, usize)>, ignores_names: bool) -> Self {
        let mut locals = Self { ignores_names, ..Self::default() };
        for (row, line) in rows {
            let text = listing.line(line);
            let Some((offset, first)) = words(text).next() else { continue };
            let is_defined = first.starts_with('%') && text[offset + first.len()..].starts_with(" = ");
            if first == "define" {
                let parameters = words(text)
                    .filter(|&(at, word)| word.starts_with('%') && text[at + word.len()..].starts_with([',', ')']));
                let scope = parameters.enumerate().map(|(place, (_, word))| (word[1..].into(), (row, place)));
                locals.functions.push((line, scope.collect()));
            } else if is_defined && text[offset + first.len()..].starts_with(" = type ") {
                locals.types.insert(first[1..].into(), (row, 0));
            } else if let Some((_, scope)) = locals.functions.last_mut() {
                let name =
                    if is_defined { Some(&first[1..]) } else { is_label(text, (offset, first)).then_some(first) };
                scope.extend(name.map(|name| (name.into(), (row, 0))));
            }
        }
        locals
    }

    /// `word` is a label, or a name with its sigil.
    pub fn definition(&self, line: usize, word: &str) -> Option<Definition> {
        let name = word.strip_prefix('%').unwrap_or(word);
        let function = self.functions[..self.functions.partition_point(|&(start, _)| start <= line)].last();
        function.and_then(|(_, scope)| scope.get(name)).or_else(|| self.types.get(name)).copied()
    }
}
