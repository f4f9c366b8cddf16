//! Compares two containers field by field. Fields are paired by name and content, never by offset.

use std::collections::VecDeque;
use std::hash::Hash;

use dixel_container::field::{FieldId, FieldTree};
use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::FxHashMap;

use super::{Compared, Container, Difference, DifferenceSection};

/// A section lists this many differences, so that the bitcode's cannot bury the other parts'.
const MOST_LISTED: usize = 500;
/// Up to this many siblings, one that moved is still paired with its namesake.
const SHORT_LIST: usize = 64;

/// An item of the first container, of the second, or of both.
type Pairing<T> = (Option<T>, Option<T>);

impl Container {
    /// What differs between this container and `second`: in the summary, in the bindings, then in each part.
    /// Nothing if their bytes are the same.
    pub fn compare(&self, second: &Self) -> Vec<DifferenceSection> {
        if self.bytes == second.bytes {
            return Vec::new();
        }
        let mut sections = vec![
            compare_lists("summary", self.fact_list(), second.fact_list()),
            compare_lists("bindings", self.binding_list(), second.binding_list()),
        ];
        let sides = Sides([Side::new(self), Side::new(second)]);
        sections.extend(
            sides.differing_children(FieldTree::ROOT, FieldTree::ROOT).into_iter().map(|pair| sides.section(pair)),
        );
        sections.retain(|section| !section.differences.is_empty());
        sections
    }

    fn fact_list(&self) -> Vec<(String, Compared)> {
        let facts = self.facts().into_iter().filter(|fact| fact.name != "Read from");
        facts.map(|fact| (fact.name.to_owned(), Compared { value: fact.value, bits: fact.bits })).collect()
    }

    fn binding_list(&self) -> Vec<(String, Compared)> {
        let entry = |row: super::BindingRow| {
            let cell = row.psv.or(row.module).or(row.root_signature)?;
            let value = format!("{} {}", cell.text, row.name).trim_end().to_owned();
            Some((row.registers, Compared { value, bits: cell.link.map(|link| link.bits) }))
        };
        self.bindings(None).rows.into_iter().filter_map(entry).collect()
    }
}

impl DifferenceSection {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), differences: Vec::new(), omitted: 0 }
    }

    fn add(&mut self, difference: impl FnOnce() -> Difference) {
        if self.differences.len() < MOST_LISTED { self.differences.push(difference()) } else { self.omitted += 1 }
    }
}

/// Pairs each item of `first` with the earliest unpaired one of `second` that has its key. The rest follow.
fn pair_by<T: Copy, K: Hash + Eq>(first: &[T], second: &[T], key: impl Fn(usize, T) -> K) -> Vec<Pairing<T>> {
    let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
    second.iter().enumerate().for_each(|(index, &item)| waiting.entry(key(1, item)).or_default().push_back(index));
    let mut unpaired: Vec<_> = second.iter().copied().map(Some).collect();
    let mut partner = |item: T| unpaired[waiting.get_mut(&key(0, item))?.pop_front()?].take();
    let mut pairs: Vec<_> = first.iter().map(|&item| (Some(item), partner(item))).collect();
    pairs.extend(unpaired.into_iter().flatten().map(|item| (None, Some(item))));
    pairs
}

fn compare_lists(name: &str, first: Vec<(String, Compared)>, second: Vec<(String, Compared)>) -> DifferenceSection {
    let mut section = DifferenceSection::new(name);
    for (first, second) in pair_by(&Vec::from_iter(&first), &Vec::from_iter(&second), |_, (name, _)| name) {
        let [first_value, second_value] = [first, second].map(|entry| entry.map(|(_, compared)| &compared.value));
        if first_value != second_value {
            let path = first.or(second).map(|(name, _)| name.clone()).into_iter().collect();
            let [first, second] = [first, second].map(|entry| entry.map(|(_, compared)| compared.clone()));
            section.add(|| Difference { path, first, second });
        }
    }
    section
}

struct Side<'a> {
    container: &'a Container,
    tree: &'a FieldTree,
    /// For each field, a hash of the names and values of its leaves.
    hashes: Vec<u64>,
}

impl<'a> Side<'a> {
    fn new(container: &'a Container) -> Self {
        let tree = container.tree();
        let (mut hashes, mut value) = (vec![0; tree.ids().count()], String::new());
        for id in tree.ids().rev() {
            let mut hasher = Mixer::default();
            hasher.add_bytes(tree.label(id).0.as_bytes());
            if tree.is_leaf(id) {
                hasher.add_bytes(leaf_content(container, id, &mut value));
            }
            tree.children(id).for_each(|child| hasher.add(hashes[child.0 as usize]));
            hashes[id.0 as usize] = hasher.0;
        }
        Self { container, tree, hashes }
    }

    fn hash(&self, id: FieldId) -> u64 {
        self.hashes[id.0 as usize]
    }

    fn compared(&self, id: FieldId) -> Compared {
        Compared { value: self.container.value(id), bits: Some(self.tree.bits(id).into()) }
    }

    /// The names below the section, each group's with its summary.
    fn path(&self, id: FieldId) -> Vec<String> {
        let name = |step: FieldId| match (self.tree.label(step).0, self.container.value(step)) {
            (name, value) if step == id || value.is_empty() => name.to_owned(),
            (name, value) => format!("{name} ({value})"),
        };
        self.tree.path(id).into_iter().skip(2).map(name).collect()
    }
}

/// The value as text, but raw bytes as they are: their text is cut short.
fn leaf_content<'a>(container: &'a Container, id: FieldId, value: &'a mut String) -> &'a [u8] {
    let bits = container.tree().bits(id);
    if container.tree().holds_bytes(id) {
        return &container.bytes[bits.start as usize / 8..bits.end.div_ceil(8) as usize];
    }
    value.clear();
    container.tree().write_value(id, &container.bytes, value);
    value.as_bytes()
}

/// A hash with 64 bits on every platform.
#[derive(Default)]
struct Mixer(u64);

impl Mixer {
    fn add(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        self.add(bytes.len() as u64);
        bytes.chunks(8).for_each(|chunk| self.add(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))));
    }
}

struct Sides<'a>([Side<'a>; 2]);

impl Sides<'_> {
    fn section(&self, top: Pairing<FieldId>) -> DifferenceSection {
        let [first, second] = &self.0;
        let named = |pair: Pairing<FieldId>| pair.1.map(|id| (second, id)).or(pair.0.map(|id| (first, id)));
        let mut section = DifferenceSection::new(named(top).map_or("", |(side, id)| side.tree.label(id).0));
        let mut pending = vec![top];
        while let Some(pair) = pending.pop() {
            match pair {
                (Some(a), Some(b)) if !first.tree.is_leaf(a) && !second.tree.is_leaf(b) => {
                    pending.extend(self.differing_children(a, b).into_iter().rev());
                }
                (a, b) => section.add(|| Difference {
                    path: named(pair).map(|(side, id)| side.path(id)).unwrap_or_default(),
                    first: a.map(|id| first.compared(id)),
                    second: b.map(|id| second.compared(id)),
                }),
            }
        }
        section
    }

    /// Equal runs of children are set aside first, so that one added record does not shift all the others.
    fn differing_children(&self, a: FieldId, b: FieldId) -> Vec<Pairing<FieldId>> {
        let [first, second] = &self.0;
        let (old, new) = (Vec::from_iter(first.tree.children(a)), Vec::from_iter(second.tree.children(b)));
        let mut input = InternedInput::default();
        input.update_before(old.iter().map(|&id| first.hash(id)));
        input.update_after(new.iter().map(|&id| second.hash(id)));
        let diff = Diff::compute(Algorithm::Myers, &input);

        let slice =
            |ids: &[FieldId], range: std::ops::Range<u32>| ids[range.start as usize..range.end as usize].to_vec();
        let mut hunks: Vec<_> = diff.hunks().map(|hunk| (slice(&old, hunk.before), slice(&new, hunk.after))).collect();
        if old.len().max(new.len()) <= SHORT_LIST {
            let (old, new): (Vec<_>, Vec<_>) = hunks.into_iter().unzip();
            hunks = vec![(old.concat(), new.concat())];
        }
        let pairs = hunks.iter().flat_map(|(old, new)| pair_by(old, new, |side, id| self.0[side].tree.label(id).0));
        pairs.filter(|&(a, b)| a.map(|id| first.hash(id)) != b.map(|id| second.hash(id))).collect()
    }
}
