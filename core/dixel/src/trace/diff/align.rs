//! Decides which line of one listing stands beside which line of another.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use dixel_ir::print::{Entity, Listing};
use dixel_ir::{Id, InstId, Stamp, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::locals::Locals;
use super::words::{self, Marks, Worded, hunks};
use super::{DiffRequest, RowKind, lines_of};

/// One row: lines counted from 0.
#[derive(Clone, Copy)]
pub(in crate::trace) struct Pair {
    pub kind: RowKind,
    pub before: Option<u32>,
    pub after: Option<u32>,
}

pub(in crate::trace) struct Alignment {
    pub request: DiffRequest,
    pub before: Rc<Listing>,
    pub after: Rc<Listing>,
    pub pairs: Vec<Pair>,
    /// Before and after, if the listings are only text.
    locals: Option<[Locals; 2]>,
}

/// What is known of how two listings are related.
#[derive(Clone, Copy)]
pub(in crate::trace) enum Kinship<'a> {
    /// Stages of one compile, with what each instruction was made from.
    Stamps(&'a [Stamp]),
    /// Dumps of one module, in which names last.
    Dumps,
    /// Two modules, whose names have nothing to do with each other.
    Strangers,
}

/// What makes two lines the same line, though their text may differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'l> {
    Defines(Entity),
    Text(Unnumbered<'l>),
}

/// A line that equals another if only the numbers of unnamed things differ, or with the flag, the names of locals.
#[derive(Clone, Copy)]
struct Unnumbered<'l>(&'l str, bool);

impl PartialEq for Unnumbered<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || words::unnumbered(self.0, self.1).eq(words::unnumbered(other.0, other.1))
    }
}

impl Eq for Unnumbered<'_> {}

impl Hash for Unnumbered<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        words::unnumbered(self.0, self.1).for_each(|word| state.write_u64(FxBuildHasher.hash_one(word)));
    }
}

fn key(listing: &Listing, line: usize, ignores_names: bool) -> Key<'_> {
    match listing.subject(line) {
        subject if subject != Entity::None && (line == 0 || listing.subject(line - 1) != subject) => {
            Key::Defines(subject)
        }
        _ => Key::Text(Unnumbered(listing.line(line), ignores_names)),
    }
}

/// Numbered metadata and attribute groups print in the order of first use, so they move without changing.
fn can_move(key: Key) -> bool {
    matches!(key, Key::Defines(Entity::AttributeGroup(_) | Entity::Value(Value::Meta(_))))
}

impl Alignment {
    pub fn new(request: DiffRequest, before: Rc<Listing>, after: Rc<Listing>, kinship: Kinship) -> Self {
        let ignores_names = matches!(kinship, Kinship::Strangers);
        let (old, new) =
            (lines_of(&before, request.function.as_deref()), lines_of(&after, request.function.as_deref()));
        let mut aligner = Aligner {
            before: &before,
            after: &after,
            stamps: if let Kinship::Stamps(stamps) = kinship { stamps } else { &[] },
            movable: [(&before, &old), (&after, &new)].map(|(listing, lines)| {
                lines.clone().map(|line| (key(listing, line, false), line)).filter(|&(key, _)| can_move(key)).collect()
            }),
            pairs: Vec::with_capacity(new.len()),
        };
        let (mut next_old, mut next_new) = (old.start, new.start);
        let old_keys = old.clone().map(|line| key(&before, line, ignores_names));
        for (removed, added) in hunks(old_keys, new.clone().map(|line| key(&after, line, ignores_names))) {
            aligner.matched(next_old..old.start + removed.start, next_new);
            (next_old, next_new) = (old.start + removed.end, new.start + added.end);
            aligner.hunk(old.start + removed.start..next_old, new.start + added.start..next_new);
        }
        aligner.matched(next_old..old.end, next_new);
        let pairs = aligner.pairs;
        let locals = (!matches!(kinship, Kinship::Stamps(_))).then(|| {
            let rows = |line: fn(&Pair) -> Option<u32>| {
                pairs.iter().enumerate().filter_map(move |(row, pair)| Some((row, line(pair)? as usize)))
            };
            [
                Locals::new(&before, rows(|pair| pair.before), ignores_names),
                Locals::new(&after, rows(|pair| pair.after), ignores_names),
            ]
        });
        let mut alignment = Self { request, before, after, pairs, locals };
        for row in 0..alignment.pairs.len() {
            if alignment.lines(&alignment.pairs[row]).is_some_and(|(old, new)| !words::are_same(old, new)) {
                alignment.pairs[row].kind = RowKind::Changed;
            }
        }
        alignment
    }

    fn lines(&self, pair: &Pair) -> Option<(Worded<'_>, Worded<'_>)> {
        let locals = |side: usize| self.locals.as_ref().map(|locals| &locals[side]);
        Some((
            Worded { listing: &self.before, line: pair.before? as usize, locals: locals(0) },
            Worded { listing: &self.after, line: pair.after? as usize, locals: locals(1) },
        ))
    }

    /// Lines added and removed.
    pub fn counts(&self) -> (u32, u32) {
        let differing = || self.pairs.iter().filter(|pair| pair.kind != RowKind::Same);
        (
            differing().filter_map(|pair| pair.after).count() as u32,
            differing().filter_map(|pair| pair.before).count() as u32,
        )
    }

    pub fn marks(&self, pair: &Pair) -> (Marks, Marks) {
        let changed = self.lines(pair).filter(|_| pair.kind == RowKind::Changed);
        changed.map(|(old, new)| words::marks(old, new)).unwrap_or_default()
    }
}

struct Aligner<'a> {
    before: &'a Listing,
    after: &'a Listing,
    stamps: &'a [Stamp],
    /// The lines that can move, before and after.
    movable: [FxHashMap<Key<'a>, usize>; 2],
    pairs: Vec<Pair>,
}

impl Aligner<'_> {
    fn matched(&mut self, old: Range<usize>, first_new: usize) {
        old.zip(first_new..).for_each(|(old, new)| self.pair(old, new));
    }

    /// Whether the two differ is decided later, when it is known which definitions stand side by side.
    fn pair(&mut self, old: usize, new: usize) {
        self.pairs.push(Pair { kind: RowKind::Same, before: Some(old as u32), after: Some(new as u32) });
    }

    /// Sets each removed line beside the line that it became, as far as the order allows.
    fn hunk(&mut self, old: Range<usize>, new: Range<usize>) {
        let heirs = self.heirs(old.clone(), new.clone());
        let (mut next_old, mut next_new) = (old.start, new.start);
        for (ancestor, heir) in old.clone().filter_map(|line| Some((line, *heirs.get(&line)?))) {
            if heir >= next_new {
                self.unrelated(next_old..ancestor, next_new..heir);
                self.pair(ancestor, heir);
                (next_old, next_new) = (ancestor + 1, heir + 1);
            }
        }
        self.unrelated(next_old..old.end, next_new..new.end);
    }

    /// For each removed line, the first added line that descends from it and looks like it, or else the first that descends.
    fn heirs(&self, old: Range<usize>, new: Range<usize>) -> FxHashMap<usize, usize> {
        let mut heirs: FxHashMap<usize, (bool, usize)> = FxHashMap::default();
        let by_inst: FxHashMap<InstId, usize> =
            old.clone().rev().filter_map(|line| Some((inst_at(self.before, line)?, line))).collect();
        let by_name: FxHashMap<&str, usize> =
            old.filter_map(|line| Some((words::stem(self.before.line(line))?, line))).collect();
        for line in new {
            let ancestor = match inst_at(self.after, line) {
                Some(inst) => self.ancestors(inst).find_map(|ancestor| by_inst.get(&ancestor)),
                None => words::stem(self.after.line(line)).and_then(|stem| by_name.get(stem)),
            };
            if let Some(&ancestor) = ancestor {
                let is_alike = words::opcode(self.before.line(ancestor)) == words::opcode(self.after.line(line));
                let heir = heirs.entry(ancestor).or_insert((is_alike, line));
                if is_alike && !heir.0 {
                    *heir = (true, line);
                }
            }
        }
        heirs.into_iter().map(|(ancestor, (_, heir))| (ancestor, heir)).collect()
    }

    fn ancestors(&self, inst: InstId) -> impl Iterator<Item = InstId> {
        /// Each pass adds a generation or two.
        const GENERATIONS: usize = 64;
        std::iter::successors(Some(inst), |inst| self.stamps.get(inst.index())?.origin).take(GENERATIONS)
    }

    /// Lines with no known descent: moved ones are the same, and neighbours that look alike are changed.
    fn unrelated(&mut self, old: Range<usize>, new: Range<usize>) {
        let gone: Vec<usize> =
            old.filter(|&line| !self.movable[1].contains_key(&key(self.before, line, false))).collect();
        let mut gone = gone.into_iter().peekable();
        let mut added = Vec::new();
        for line in new {
            let moved_from = self.movable[0].get(&key(self.after, line, false)).copied();
            let is_alike = |&old: &usize| words::are_alike(self.before.line(old), self.after.line(line));
            match moved_from.or_else(|| gone.next_if(is_alike)) {
                Some(old) => {
                    self.pairs.append(&mut added);
                    self.pair(old, line);
                }
                None => added.push(Pair { kind: RowKind::Added, before: None, after: Some(line as u32) }),
            }
        }
        self.pairs.extend(gone.map(|line| Pair { kind: RowKind::Removed, before: Some(line as u32), after: None }));
        self.pairs.append(&mut added);
    }
}

pub(in crate::trace) fn inst_at(listing: &Listing, line: usize) -> Option<InstId> {
    match listing.subject(line) {
        Entity::Value(Value::Inst(inst)) => Some(inst),
        _ => None,
    }
}
