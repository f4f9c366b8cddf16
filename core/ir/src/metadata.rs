//! Metadata: nodes, named lists of them, and their attachment to instructions and globals.

use std::ops::Index;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::store::{Interner, SideTable, define_id};
use crate::{MdId, Span, Value};

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Md {
    /// `null`. Its only id is [`MdId::NULL`], unless it stands for a global that was erased.
    Null,
    String(Box<[u8]>),
    /// A constant, or a local value as an argument of a call or debug record.
    Value(Value),
    Tuple {
        distinct: bool,
        operands: Box<[MdId]>,
    },
    Debug(DebugNode),
}

/// A node with its own syntax, such as `!DILocation(line: 1, scope: !2)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct DebugNode {
    pub distinct: bool,
    /// `DILocation`
    pub kind: Box<str>,
    /// As LLVM prints them: in its order, without defaults. The label is empty in `DIExpression` and `DIArgList`.
    pub fields: Box<[(Box<str>, DebugField)]>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum DebugField {
    Node(MdId),
    String(Box<[u8]>),
    Int(i128),
    /// Printed as it is: `true`, `DW_TAG_member`, `DIFlagA | DIFlagB`.
    Words(Box<str>),
}

impl DebugField {
    pub fn as_node(&self) -> Option<MdId> {
        match self {
            DebugField::Node(id) => Some(*id),
            _ => None,
        }
    }
}

impl DebugNode {
    pub fn field(&self, label: &str) -> Option<&DebugField> {
        self.fields.iter().find(|(name, _)| **name == *label).map(|(_, field)| field)
    }

    /// Whether it is printed where it is used, without a number.
    pub fn is_inline(&self) -> bool {
        matches!(&*self.kind, "DIExpression" | "DIArgList")
    }
}

impl Md {
    /// The metadata that this node refers to.
    pub fn references(&self) -> impl DoubleEndedIterator<Item = MdId> {
        let (operands, fields): (&[MdId], &[(Box<str>, DebugField)]) = match self {
            Md::Tuple { operands, .. } => (operands, &[]),
            Md::Debug(node) => (&[], &node.fields),
            _ => (&[], &[]),
        };
        operands.iter().copied().chain(fields.iter().filter_map(|(_, field)| field.as_node()))
    }

    pub fn is_distinct(&self) -> bool {
        matches!(self, Md::Tuple { distinct: true, .. } | Md::Debug(DebugNode { distinct: true, .. }))
    }

    pub(crate) fn map_references(&mut self, map: &dyn Fn(MdId) -> MdId) {
        match self {
            Md::Tuple { operands, .. } => operands.iter_mut().for_each(|id| *id = map(*id)),
            Md::Debug(node) => {
                for (_, field) in &mut node.fields {
                    if let DebugField::Node(id) = field {
                        *id = map(*id);
                    }
                }
            }
            _ => {}
        }
    }
}

impl MdId {
    pub const NULL: Self = Self::at(0);
}

/// The name under which a node is attached, such as `!tbaa`. Attachments print in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct MdKind(pub u32);

impl MdKind {
    pub const DBG: Self = Self(0);

    /// The kinds that LLVM 21 numbers in advance, in its order.
    pub const FIXED: &str = "dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal \
        llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable \
        invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop \
        llvm.access.group callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize \
        func_sanitize exclude memprof callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra \
        noalias.addrspace";
}

define_id!(
    /// An interned list of attachments, sorted by kind.
    AttachmentsId
);

impl AttachmentsId {
    pub const EMPTY: Self = Self::at(0);
}

#[derive(Clone)]
pub struct Metadata {
    pub(crate) nodes: Interner<MdId, Md>,
    pub(crate) attachments: Interner<AttachmentsId, Box<[(MdKind, MdId)]>>,
    pub(crate) named: IndexMap<Box<str>, Vec<MdId>, FxBuildHasher>,
    /// Every node that wraps a value. Replacing one value by another can leave a value with several.
    pub(crate) wrappers: FxHashMap<Value, Vec<MdId>>,
    kinds: IndexSet<Box<str>, FxBuildHasher>,
    /// Where each node is defined in the source.
    pub spans: SideTable<MdId, Span>,
}

impl Default for Metadata {
    fn default() -> Self {
        let mut metadata = Self {
            nodes: Interner::default(),
            attachments: Interner::default(),
            named: IndexMap::default(),
            wrappers: FxHashMap::default(),
            kinds: MdKind::FIXED.split(' ').map(Box::from).collect(),
            spans: SideTable::default(),
        };
        metadata.nodes.intern(Md::Null);
        metadata.attachments.intern(Box::default());
        metadata
    }
}

impl Index<MdId> for Metadata {
    type Output = Md;

    fn index(&self, id: MdId) -> &Md {
        &self.nodes[id]
    }
}

impl Index<AttachmentsId> for Metadata {
    type Output = [(MdKind, MdId)];

    fn index(&self, id: AttachmentsId) -> &Self::Output {
        &self.attachments[id]
    }
}

/// Nodes.
impl Metadata {
    /// Adds a node. Unless it is distinct, an equal one is reused.
    pub fn add(&mut self, node: Md) -> MdId {
        match node {
            Md::Value(value) => self.value(value),
            _ if node.is_distinct() => self.nodes.push(node),
            _ => self.nodes.intern(node),
        }
    }

    pub fn string(&mut self, text: &str) -> MdId {
        self.add(Md::String(text.as_bytes().into()))
    }

    pub fn value(&mut self, value: Value) -> MdId {
        self.wrappers.entry(value).or_insert_with(|| vec![self.nodes.push(Md::Value(value))])[0]
    }

    pub fn tuple(&mut self, operands: &[MdId]) -> MdId {
        self.add(Md::Tuple { distinct: false, operands: operands.into() })
    }

    /// An id for a node that is referred to before it is defined.
    pub fn reserve(&mut self) -> MdId {
        self.nodes.push(Md::Null)
    }

    /// Defines a reserved tuple or debug node. When all are defined, call [`crate::Module::unique_metadata`].
    pub fn define(&mut self, id: MdId, node: Md) {
        self.nodes[id] = node;
    }

    pub fn ids(&self) -> impl Iterator<Item = MdId> + use<> {
        self.nodes.ids()
    }

    pub fn as_str(&self, id: MdId) -> Option<&str> {
        match &self[id] {
            Md::String(bytes) => std::str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    pub fn as_value(&self, id: MdId) -> Option<Value> {
        match self[id] {
            Md::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_tuple(&self, id: MdId) -> Option<&[MdId]> {
        match &self[id] {
            Md::Tuple { operands, .. } => Some(operands),
            _ => None,
        }
    }

    /// The nodes of `!name = !{...}`.
    pub fn named(&self, name: &str) -> Option<&[MdId]> {
        self.named.get(name).map(Vec::as_slice)
    }

    pub fn all_named(&self) -> impl Iterator<Item = (&str, &[MdId])> {
        self.named.iter().map(|(name, nodes)| (&**name, nodes.as_slice()))
    }
}

/// Attachments.
impl Metadata {
    pub fn kind(&mut self, name: &str) -> MdKind {
        self.find_kind(name).unwrap_or_else(|| MdKind(self.kinds.insert_full(name.into()).0 as u32))
    }

    pub fn find_kind(&self, name: &str) -> Option<MdKind> {
        self.kinds.get_index_of(name).map(|index| MdKind(index as u32))
    }

    pub fn kind_name(&self, kind: MdKind) -> &str {
        self.kinds.get_index(kind.0 as usize).map_or("", |name| name)
    }

    pub fn attachments(&mut self, mut list: Vec<(MdKind, MdId)>) -> AttachmentsId {
        list.sort_by_key(|&(kind, _)| kind);
        self.attachments.intern(list.into())
    }

    pub fn attached(&self, list: AttachmentsId, kind: MdKind) -> Option<MdId> {
        self[list].iter().find(|(other, _)| *other == kind).map(|&(_, node)| node)
    }

    /// `list` with only the kinds that `keep` accepts.
    pub fn retain(&mut self, list: AttachmentsId, keep: impl Fn(MdKind) -> bool) -> AttachmentsId {
        if self[list].iter().all(|&(kind, _)| keep(kind)) {
            return list;
        }
        let kept = self[list].iter().copied().filter(|&(kind, _)| keep(kind)).collect();
        self.attachments.intern(kept)
    }

    /// `list` with `node` as its one attachment of this kind.
    pub fn attach(&mut self, list: AttachmentsId, kind: MdKind, node: MdId) -> AttachmentsId {
        let others = self[list].iter().copied().filter(|&(other, _)| other != kind);
        let list = others.chain([(kind, node)]).collect();
        self.attachments(list)
    }
}
