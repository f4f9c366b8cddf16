//! A tree of named bit ranges whose leaves tile a file.
//!
//! The builder has one cursor and every leaf starts where the last one ended, so a reader cannot leave a gap or
//! describe a bit twice. Fields lie in one array in the order of the file, and most take 12 or 16 bytes.

use std::fmt::Write;
use std::ops::Range;

/// The largest file whose bit offsets fit the tree.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Past this many fields, the rest of each outer group is one range.
const MAX_FIELDS: usize = 24 << 20;
/// Groups this shallow are few, and are kept whatever the count.
const OUTER_DEPTH: usize = 2;
const BYTES_SHOWN: usize = 32;

/// A field's name and its one-line explanation. `&Label("name", "Help.")` is a `'static` constant.
#[derive(Debug, PartialEq, Eq)]
pub struct Label(pub &'static str, pub &'static str);

const UNREAD: &Label = &Label("unread", "Bits that were not decoded, because of an error or a limit before them.");

/// What a field holds. It becomes text only when someone looks at it.
#[derive(Clone, Debug)]
pub enum Value {
    None,
    Uint(u64),
    Int(i64),
    Hex(u64),
    /// A number and what it stands for.
    Named(u64, &'static str),
    /// A number and the function that puts it into words.
    Lazy(u64, fn(u64) -> String),
    Text(Box<str>),
    /// The field's own bytes, in hexadecimal.
    Bytes,
}

impl Value {
    pub fn text(text: impl Into<Box<str>>) -> Self {
        Self::Text(text.into())
    }
}

/// A field's position in its tree, in the order of the file with a group before its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(pub u32);

/// The top two bits of `Node::data` say what the others mean.
const KIND_MASK: u32 = 3 << 30;
const SMALL_UINT: u32 = 0;
const STORED_VALUE: u32 = 1 << 30;
const GROUP: u32 = 2 << 30;

struct Node {
    label: &'static Label,
    start: u32,
    data: u32,
}

struct Group {
    node: u32,
    /// The first node that is not a descendant.
    end: u32,
    /// An index into `groups`; the root is its own parent.
    parent: u32,
    value: Value,
}

pub struct FieldTree {
    nodes: Vec<Node>,
    groups: Vec<Group>,
    values: Vec<Value>,
    bits: u32,
}

impl FieldTree {
    pub const ROOT: FieldId = FieldId(0);

    /// Every field, in the order of the file.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = FieldId> + use<> {
        (0..self.nodes.len() as u32).map(FieldId)
    }

    pub fn contains(&self, id: FieldId) -> bool {
        (id.0 as usize) < self.nodes.len()
    }

    pub fn label(&self, id: FieldId) -> &'static Label {
        self.nodes[id.0 as usize].label
    }

    pub fn bits(&self, id: FieldId) -> Range<u32> {
        let end = self.nodes.get(self.after(id).0 as usize).map_or(self.bits, |next| next.start);
        self.nodes[id.0 as usize].start..end
    }

    pub fn is_leaf(&self, id: FieldId) -> bool {
        self.after(id).0 == id.0 + 1
    }

    /// The first id past a field and its descendants.
    pub fn after(&self, id: FieldId) -> FieldId {
        FieldId(self.group(id).map_or(id.0 + 1, |group| group.end))
    }

    pub fn children(&self, id: FieldId) -> impl Iterator<Item = FieldId> + '_ {
        let end = self.after(id);
        let within = move |child: FieldId| (child < end).then_some(child);
        std::iter::successors(within(FieldId(id.0 + 1)), move |&child| within(self.after(child)))
    }

    pub fn parent(&self, id: FieldId) -> Option<FieldId> {
        let before = self.groups.partition_point(|group| group.node < id.0);
        let mut group = &self.groups[before.checked_sub(1)?];
        while group.end <= id.0 {
            group = &self.groups[group.parent as usize];
        }
        Some(FieldId(group.node))
    }

    /// The fields from the root down to `id`.
    pub fn path(&self, id: FieldId) -> Vec<FieldId> {
        let mut path: Vec<_> = std::iter::successors(Some(id), |&id| self.parent(id)).collect();
        path.reverse();
        path
    }

    /// The leaf that holds a bit, or the last leaf for a bit past the end.
    pub fn leaf_at(&self, bit: u32) -> FieldId {
        FieldId(self.nodes.partition_point(|node| node.start <= bit).saturating_sub(1) as u32)
    }

    /// Appends a field's value as text. `file` is what the tree describes.
    pub fn write_value(&self, id: FieldId, file: &[u8], out: &mut String) {
        let data = self.nodes[id.0 as usize].data;
        let index = (data & !KIND_MASK) as usize;
        let value = match data & KIND_MASK {
            SMALL_UINT => &Value::Uint(data.into()),
            STORED_VALUE => &self.values[index],
            _ => &self.groups[index].value,
        };
        // Writing to a string cannot fail.
        let _ = match value {
            Value::None => Ok(()),
            Value::Uint(number) => write!(out, "{number}"),
            Value::Int(number) => write!(out, "{number}"),
            Value::Hex(number) => write!(out, "{number:#x}"),
            Value::Named(number, name) => write!(out, "{name} ({number})"),
            Value::Lazy(number, words) => out.write_str(&words(*number)),
            Value::Text(text) => out.write_str(text),
            Value::Bytes => write_bytes(self.bits(id), file, out),
        };
    }

    /// Whether a field's value is just its bytes.
    pub fn holds_bytes(&self, id: FieldId) -> bool {
        let data = self.nodes[id.0 as usize].data;
        data & KIND_MASK == STORED_VALUE && matches!(self.values[(data & !KIND_MASK) as usize], Value::Bytes)
    }

    fn group(&self, id: FieldId) -> Option<&Group> {
        let data = self.nodes[id.0 as usize].data;
        (data & KIND_MASK == GROUP).then(|| &self.groups[(data & !KIND_MASK) as usize])
    }
}

fn write_bytes(bits: Range<u32>, file: &[u8], out: &mut String) -> std::fmt::Result {
    let bytes = file.get(bits.start as usize / 8..bits.end.div_ceil(8) as usize).unwrap_or_default();
    bytes.iter().take(BYTES_SHOWN).try_for_each(|byte| write!(out, "{byte:02x}"))?;
    if bytes.len() > BYTES_SHOWN { write!(out, "… ({} bytes)", bytes.len()) } else { Ok(()) }
}

/// Builds a [`FieldTree`] from the start of a file to its end. Positions are bits from the start of the file.
pub struct TreeBuilder {
    tree: FieldTree,
    cursor: u32,
    /// The open groups, as indices into `groups`; `None` for one that was left out because the tree is full.
    open: Vec<Option<u32>>,
}

impl TreeBuilder {
    /// Opens the root of a file of `bytes` bytes, at most [`MAX_FILE_BYTES`].
    pub fn new(root: &'static Label, bytes: usize) -> Self {
        let bits = bytes.min(MAX_FILE_BYTES) as u32 * 8;
        let tree = FieldTree { nodes: Vec::new(), groups: Vec::new(), values: Vec::new(), bits };
        let mut builder = Self { tree, cursor: 0, open: Vec::new() };
        builder.open(root);
        builder
    }

    /// Where the next field starts.
    pub fn position(&self) -> u64 {
        self.cursor.into()
    }

    /// How many groups are open, for [`Self::close_to`].
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Adds a leaf from the cursor to `end`. A leaf of no bits is left out.
    pub fn leaf(&mut self, label: &'static Label, end: u64, value: Value) {
        let end = end.min(self.tree.bits.into()) as u32;
        if end <= self.cursor || self.is_full() {
            return;
        }
        let data = match value {
            Value::Uint(number) if number < STORED_VALUE.into() => number as u32,
            _ => {
                self.tree.values.push(value);
                STORED_VALUE | (self.tree.values.len() - 1) as u32
            }
        };
        self.tree.nodes.push(Node { label, start: self.cursor, data });
        self.cursor = end;
    }

    /// Opens a group at the cursor.
    pub fn open(&mut self, label: &'static Label) {
        if self.is_full() {
            return self.open.push(None);
        }
        let index = self.tree.groups.len() as u32;
        let parent = self.open.last().copied().flatten().unwrap_or(0);
        self.tree.groups.push(Group { node: self.tree.nodes.len() as u32, end: 0, parent, value: Value::None });
        self.tree.nodes.push(Node { label, start: self.cursor, data: GROUP | index });
        self.open.push(Some(index));
    }

    /// Renames the innermost open group, whose kind may be known only after its first fields.
    pub fn relabel(&mut self, label: &'static Label) {
        if let Some(&Some(index)) = self.open.last() {
            self.tree.nodes[self.tree.groups[index as usize].node as usize].label = label;
        }
    }

    /// Closes the innermost group, with a summary of it. A group of no bits is left out.
    pub fn close(&mut self, summary: Value) {
        let Some(Some(index)) = self.open.pop() else { return };
        let group = &mut self.tree.groups[index as usize];
        (group.end, group.value) = (self.tree.nodes.len() as u32, summary);
        if group.end == group.node + 1 && index != 0 {
            self.tree.groups.pop();
            self.tree.nodes.pop();
        }
    }

    /// Closes groups until `depth` are open, then covers what is left up to `end`. This is how to stop at an error.
    pub fn close_to(&mut self, depth: usize, end: u64) {
        while self.open.len() > depth {
            self.close(Value::None);
        }
        self.leaf(UNREAD, end, Value::Bytes);
    }

    pub fn finish(mut self, summary: Value) -> FieldTree {
        self.close_to(1, u64::MAX);
        self.close(summary);
        self.tree
    }

    fn is_full(&self) -> bool {
        self.tree.nodes.len() >= MAX_FIELDS && self.open.len() > OUTER_DEPTH
    }
}

/// Something wrong with a file, and the bit at which it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub bit: u64,
    pub message: String,
}

impl ReadError {
    pub fn new(bit: u64, message: impl Into<String>) -> Self {
        Self { bit, message: message.into() }
    }
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at offset {:#x}", self.message, self.bit / 8)?;
        if self.bit.is_multiple_of(8) { Ok(()) } else { write!(f, ", bit {}", self.bit % 8) }
    }
}

impl std::error::Error for ReadError {}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELD: &Label = &Label("field", "");

    #[test]
    fn leaves_tile_the_file_even_when_a_reader_stops_early() {
        let mut builder = TreeBuilder::new(FIELD, 4);
        builder.open(FIELD);
        builder.leaf(FIELD, 3, Value::Uint(5));
        builder.leaf(FIELD, 3, Value::Uint(6));
        builder.open(FIELD);
        builder.close(Value::None);
        builder.leaf(FIELD, 16, Value::Named(1, "one"));
        let tree = builder.finish(Value::None);

        let leaves: Vec<_> = tree.ids().filter(|&id| tree.is_leaf(id)).map(|id| tree.bits(id)).collect();
        assert_eq!(leaves, [0..3, 3..16, 16..32]);
        assert_eq!(tree.children(FieldTree::ROOT).collect::<Vec<_>>(), [FieldId(1), FieldId(4)]);
        assert_eq!(tree.path(tree.leaf_at(15)), [FieldId(0), FieldId(1), FieldId(3)]);
        assert_eq!(tree.parent(tree.leaf_at(16)), Some(FieldTree::ROOT));

        let mut text = String::new();
        (2..5).for_each(|id| tree.write_value(FieldId(id), &[0, 0, 0xab, 0xcd], &mut text));
        assert_eq!(text, "5one (1)abcd");
    }
}
