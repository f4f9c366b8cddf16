//! Decides which line of one listing stands beside which line of another.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use dixel_ir::print::{Entity, Listing};
use dixel_ir::{Id, InstId, Stamp, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::words::{self, Marks, hunks};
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
}

/// What makes two lines the same line, though their text may differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'l> {
    Defines(Entity),
    Text(Unnumbered<'l>),
}

/// A line that equals another if only the numbers of unnamed things differ.
#[derive(Clone, Copy)]
struct Unnumbered<'l>(&'l str);

impl PartialEq for Unnumbered<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || words::unnumbered(self.0).eq(words::unnumbered(other.0))
    }
}

impl Eq for Unnumbered<'_> {}

impl Hash for Unnumbered<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        words::unnumbered(self.0).for_each(|word| state.write_u64(FxBuildHasher.hash_one(word)));
    }
}

fn key(listing: &Listing, line: usize) -> Key<'_> {
    match listing.subject(line) {
        subject if subject != Entity::None && (line == 0 || listing.subject(line - 1) != subject) => {
            Key::Defines(subject)
        }
        _ => Key::Text(Unnumbered(listing.line(line))),
    }
}

/// Numbered metadata and attribute groups print in the order of first use, so they move without changing.
fn can_move(key: Key) -> bool {
    matches!(key, Key::Defines(Entity::AttributeGroup(_) | Entity::Value(Value::Meta(_))))
}

impl Alignment {
    /// `stamps` tell what each instruction was made from. A log has none.
    pub fn new(request: DiffRequest, before: Rc<Listing>, after: Rc<Listing>, stamps: &[Stamp]) -> Self {
        let (old, new) =
            (lines_of(&before, request.function.as_deref()), lines_of(&after, request.function.as_deref()));
        let mut aligner = Aligner {
            before: &before,
            after: &after,
            stamps,
            movable: [(&before, &old), (&after, &new)].map(|(listing, lines)| {
                lines.clone().map(|line| (key(listing, line), line)).filter(|&(key, _)| can_move(key)).collect()
            }),
            pairs: Vec::with_capacity(new.len()),
        };
        let (mut next_old, mut next_new) = (old.start, new.start);
        let old_keys = old.clone().map(|line| key(&before, line));
        for (removed, added) in hunks(old_keys, new.clone().map(|line| key(&after, line))) {
            aligner.matched(next_old..old.start + removed.start, next_new);
            (next_old, next_new) = (old.start + removed.end, new.start + added.end);
            aligner.hunk(old.start + removed.start..next_old, new.start + added.start..next_new);
        }
        aligner.matched(next_old..old.end, next_new);
        let pairs = aligner.pairs;
        Self { request, before, after, pairs }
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
        match (pair.kind, pair.before, pair.after) {
            (RowKind::Changed, Some(old), Some(new)) => {
                words::marks((&self.before, old as usize), (&self.after, new as usize))
            }
            _ => (Vec::new(), Vec::new()),
        }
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

    fn pair(&mut self, old: usize, new: usize) {
        let kind =
            if words::are_same((self.before, old), (self.after, new)) { RowKind::Same } else { RowKind::Changed };
        self.pairs.push(Pair { kind, before: Some(old as u32), after: Some(new as u32) });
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
        let gone: Vec<usize> = old.filter(|&line| !self.movable[1].contains_key(&key(self.before, line))).collect();
        let mut gone = gone.into_iter().peekable();
        let mut added = Vec::new();
        for line in new {
            let moved_from = self.movable[0].get(&key(self.after, line)).copied();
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
