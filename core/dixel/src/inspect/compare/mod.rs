//! Compares two containers field by field. Fields are paired by name and position, and records of bitcode by content.

mod code;
mod interface;

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

use dixel_container::field::{FieldId, FieldTree};
use rustc_hash::FxHashMap;

use super::{Compared, Container, Difference, DifferenceSection, Disassembly};
use crate::trace::words::hunks;

/// A section lists this many differences, so that the bitcode's cannot bury the other parts'.
const MOST_LISTED: usize = 500;

/// An item of the first container, of the second, or of both.
type Pairing<T> = (Option<T>, Option<T>);

impl Container {
    /// What differs between this container and `second`: in the summary, in the bindings, then in each part.
    /// Nothing if, and only if, their bytes are the same.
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
        sides.add_first_difference(&mut sections);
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
    /// For each field, a hash of the names and contents of its leaves.
    hashes: Vec<u64>,
}

impl<'a> Side<'a> {
    fn new(container: &'a Container) -> Self {
        let tree = container.tree();
        let (mut hashes, mut value) = (vec![0; tree.ids().count()], String::new());
        for id in tree.ids().rev() {
            let mut hasher = Mixer::default();
            hasher.add_bytes(tree.label(id).0.as_bytes());
            let bits = tree.bits(id);
            if tree.is_leaf(id) {
                value.clear();
                tree.write_value(id, &container.bytes, &mut value);
                hasher.add_bytes(value.as_bytes());
            }
            // A value's text can leave bytes out. In bitcode, bytes hold bits of other fields too.
            if tree.is_leaf(id) && (tree.holds_bytes(id) || (is_bytes(&bits) && !container.is_bitcode(&bits))) {
                hasher.add_bytes(&container.bytes[bits.start as usize / 8..bits.end.div_ceil(8) as usize]);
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

    /// The part that an entry of the header's table points at.
    fn part_listed(&self, id: FieldId) -> Option<&'a str> {
        let offset: usize = (self.tree.label(id).0 == "part offset").then(|| self.container.value(id))?.parse().ok()?;
        self.container.contents.parts.iter().find(|part| part.offset == offset).map(|part| part.name.as_str())
    }

    /// The names below the section: each group's with its summary, and with its number if it has namesakes.
    fn path(&self, id: FieldId) -> Vec<String> {
        let name = |pair: &[FieldId]| {
            let (step, name) = (pair[1], self.tree.label(pair[1]).0);
            let namesakes = || self.tree.children(pair[0]).filter(|&other| self.tree.label(other).0 == name);
            let name = match self.part_listed(step) {
                Some(part) => format!("{name} of {part}"),
                None if namesakes().nth(1).is_none() => name.to_owned(),
                None => format!("{name} {}", namesakes().take_while(|&other| other < step).count()),
            };
            let value = self.container.value(step);
            if step == id || value.is_empty() { name } else { format!("{name} ({value})") }
        };
        self.tree.path(id).windows(2).skip(1).map(name).collect()
    }

    /// The module that is exactly this field.
    fn module_at(&self, id: FieldId) -> Option<Disassembly> {
        let Range { start, end } = self.tree.bits(id);
        let bytes = Some(start as usize / 8..end as usize / 8);
        let contents = &self.container.contents;
        let part = contents.parts.iter().find(|part| part.bitcode == bytes).map(|part| part.name.as_str());
        (part.is_some() || contents.bitcode == bytes).then(|| self.container.disassemble(part).ok())?
    }
}

impl Container {
    fn is_bitcode(&self, bits: &Range<u32>) -> bool {
        let mut modules =
            self.contents.parts.iter().filter_map(|part| part.bitcode.as_ref()).chain(&self.contents.bitcode);
        modules.any(|bytes| bytes.contains(&(bits.start as usize / 8)))
    }
}

fn is_bytes(bits: &Range<u32>) -> bool {
    bits.start.is_multiple_of(8) && bits.end.is_multiple_of(8)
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
                    let modules = first.module_at(a).and_then(|old| Some((old, second.module_at(b)?)));
                    let lines = modules.map(|(old, new)| code::differences([&old, &new])).unwrap_or_default();
                    if lines.is_empty() {
                        pending.extend(self.differing_children(a, b).into_iter().rev());
                    }
                    lines.into_iter().for_each(|line| section.add(|| line));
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

    /// Up to the first bit that differs, both files have the same fields in the same places, so the one that holds
    /// it differs for certain, whatever its text says.
    fn add_first_difference(&self, sections: &mut Vec<DifferenceSection>) {
        let [first, second] = &self.0;
        let bytes = (0..).zip(first.container.bytes.iter().zip(&second.container.bytes));
        let mut differing = bytes.filter(|(_, (a, b))| a != b).map(|(at, (a, b))| 8 * at + (a ^ b).trailing_zeros());
        let shorter = first.container.bytes.len().min(second.container.bytes.len()) as u32 * 8;
        let bit = differing.next().unwrap_or(shorter);
        let holder = |side: &Side| Some(side.tree.leaf_at(bit)).filter(|&id| side.tree.bits(id).contains(&bit));
        let (a, b) = (holder(first), holder(second));
        let Some((side, id)) = a.map(|id| (first, id)).or(b.map(|id| (second, id))) else { return };
        let (first, second) = (a.map(|id| first.compared(id)), b.map(|id| second.compared(id)));
        let name = side.tree.label(side.tree.path(id).get(1).copied().unwrap_or(id)).0;
        if sections.iter().all(|section| section.name != name) {
            sections.push(DifferenceSection::new(name));
        }
        let bits = |compared: &Option<Compared>| compared.as_ref().and_then(|compared| compared.bits);
        for section in sections.iter_mut().filter(|section| section.name == name).take(1) {
            if !section.differences.iter().any(|listed| bits(&listed.first) == bits(&first)) {
                section.differences.push(Difference {
                    path: side.path(id),
                    first: first.clone(),
                    second: second.clone(),
                });
            }
        }
    }

    /// In a block of bitcode, equal runs of records are set aside first, so that an added one does not shift the others.
    /// Anywhere else, a field's position is part of its meaning.
    fn differing_children(&self, a: FieldId, b: FieldId) -> Vec<Pairing<FieldId>> {
        let [first, second] = &self.0;
        let (old, new) = (Vec::from_iter(first.tree.children(a)), Vec::from_iter(second.tree.children(b)));
        let is_block = first.container.is_bitcode(&first.tree.bits(a)) && old.iter().any(|&id| !first.tree.is_leaf(id));
        let stretches = match is_block {
            true => hunks(old.iter().map(|&id| first.hash(id)), new.iter().map(|&id| second.hash(id))),
            false => vec![(0..old.len(), 0..new.len())],
        };
        let key = |side: usize, id| (self.0[side].tree.label(id).0, self.0[side].part_listed(id));
        let pairs = stretches.into_iter().flat_map(|(removed, added)| pair_by(&old[removed], &new[added], key));
        pairs.filter(|&(a, b)| a.map(|id| first.hash(id)) != b.map(|id| second.hash(id))).collect()
    }
}
