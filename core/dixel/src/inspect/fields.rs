//! Questions about a container's tree of fields.

use std::ops::Range;

use dixel_container::field::{FieldId, FieldTree};

use super::{Bits, Container, Field, SearchHit};

/// A search stops after this many hits.
const MOST_HITS: usize = 1000;

impl Container {
    /// The field with this id. That of the whole file is 0.
    pub fn field(&self, id: u32) -> Option<Field> {
        let (tree, id) = (self.tree(), FieldId(id));
        tree.contains(id).then(|| self.view(id, tree.path(id).len() - 1))
    }

    /// Every field in the order of the file, with a group before its children.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        let (tree, mut open) = (self.tree(), Vec::new());
        tree.ids().map(move |id| {
            open.truncate(open.partition_point(|&end| end > id));
            open.push(tree.after(id));
            self.view(id, open.len() - 1)
        })
    }

    /// The innermost field that holds a bit.
    pub fn field_at(&self, bit: u32) -> u32 {
        self.tree().leaf_at(bit).0
    }

    /// The innermost field that holds all of `bits`.
    pub fn field_around(&self, bits: Bits) -> u32 {
        let tree = self.tree();
        let path = tree.path(tree.leaf_at(bits.start));
        path.into_iter().rfind(|&id| tree.bits(id).end >= bits.end).unwrap_or(FieldTree::ROOT).0
    }

    /// The ids from that of the whole file down to `id`.
    pub fn path(&self, id: u32) -> Vec<u32> {
        let tree = self.tree();
        if tree.contains(FieldId(id)) {
            tree.path(FieldId(id)).into_iter().map(|id| id.0).collect()
        } else {
            Vec::new()
        }
    }

    /// The rows of an outline of the file in which the groups `expanded`, given in ascending order, are open.
    pub fn outline(&self, expanded: &[u32]) -> Vec<u32> {
        let tree = self.tree();
        let next = |&id: &FieldId| {
            Some(if expanded.binary_search(&id.0).is_ok() { FieldId(id.0 + 1) } else { tree.after(id) })
        };
        std::iter::successors(Some(FieldId(1)), |id| tree.contains(*id).then(|| next(id))?)
            .filter(|&id| tree.contains(id))
            .map(|id| id.0)
            .collect()
    }

    /// For each byte, the field by which a hex dump groups it: in bitcode, where fields share bytes, its record.
    pub fn byte_owners(&self, bytes: Range<u32>) -> Vec<u32> {
        let tree = self.tree();
        let is_whole = |id: FieldId| [tree.bits(id).start, tree.bits(id).end].iter().all(|bit| bit.is_multiple_of(8));
        let owner = |byte: u32| {
            let leaf = tree.leaf_at(byte * 8);
            tree.parent(leaf).filter(|&parent| !is_whole(leaf) || !is_whole(parent)).unwrap_or(leaf).0
        };
        (bytes.start..bytes.end.min(self.bytes.len() as u32)).map(owner).collect()
    }

    /// The field of this container that has the same names on its path as field `id` of `other`.
    pub fn counterpart(&self, other: &Self, id: u32) -> Option<u32> {
        let (ours, theirs) = (self.tree(), other.tree());
        let mut found = theirs.contains(FieldId(id)).then_some(FieldTree::ROOT)?;
        for pair in theirs.path(FieldId(id)).windows(2) {
            let name = theirs.label(pair[1]).0;
            let before = theirs.children(pair[0]).take_while(|&child| child < pair[1]);
            let position = before.filter(|&child| theirs.label(child).0 == name).count();
            found = ours.children(found).filter(|&child| ours.label(child).0 == name).nth(position)?;
        }
        Some(found.0)
    }

    /// The first thousand places, in the order of the file, at which `query` is in a field's name or value, or is in
    /// the bytes as text or as hexadecimal.
    pub fn search(&self, query: &str) -> Vec<SearchHit> {
        let (tree, query) = (self.tree(), query.trim());
        if query.is_empty() {
            return Vec::new();
        }
        let mut value = String::new();
        let mut matches = |id: FieldId| {
            value.clear();
            tree.write_value(id, &self.bytes, &mut value);
            contains(tree.label(id).0, query) || contains(&value, query)
        };
        let found = tree.ids().skip(1).filter(|&id| matches(id)).take(MOST_HITS);
        let mut hits: Vec<_> = found.map(|id| SearchHit { field: id.0, bits: tree.bits(id).into() }).collect();

        let named: Vec<_> = hits.iter().map(|hit| hit.field).collect();
        for pattern in [Some(query.as_bytes().to_vec()), hex_bytes(query)].into_iter().flatten() {
            let starts = memchr::memmem::find_iter(&self.bytes, &pattern).take(MOST_HITS).map(|start| start as u64 * 8);
            let found = starts.map(|start| Bits::from(start..start + pattern.len() as u64 * 8));
            let found = found.map(|bits| SearchHit { field: self.field_around(bits), bits });
            hits.extend(found.filter(|hit| named.binary_search(&hit.field).is_err()));
        }
        hits.sort_by_key(|hit| (hit.bits.start, hit.field));
        hits.truncate(MOST_HITS);
        hits
    }

    pub(super) fn value(&self, id: FieldId) -> String {
        let mut value = String::new();
        self.tree().write_value(id, &self.bytes, &mut value);
        value
    }

    fn view(&self, id: FieldId, depth: usize) -> Field {
        let (tree, label) = (self.tree(), self.tree().label(id));
        let (bits, has_children) = (tree.bits(id).into(), !tree.is_leaf(id));
        Field { id: id.0, depth: depth as u32, name: label.0, value: self.value(id), help: label.1, bits, has_children }
    }
}

fn contains(text: &str, query: &str) -> bool {
    text.as_bytes().windows(query.len()).any(|window| window.eq_ignore_ascii_case(query.as_bytes()))
}

/// The bytes that `42 43 c0de` stands for. A single byte would be found everywhere.
fn hex_bytes(query: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    dixel_container::text::push_hex(query, &mut bytes).ok()?;
    (bytes.len() > 1).then_some(bytes)
}
