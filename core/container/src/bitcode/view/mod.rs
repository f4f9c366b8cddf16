//! A module as LLVM 3.7 sees it, with typed pointers.
//!
//! Lowering and reading make one; writing, printing and raising use one. Every index in a view is in range, and
//! types and constants nest no deeper than the IR's limit, so its users index and recurse freely.

mod body;
mod types;

use std::ops::Range;

pub use body::*;
pub use types::*;

use super::debug_info::Schema;

/// A DXIL module in memory, as close to its bitcode as is convenient.
#[derive(Default)]
pub struct View {
    /// The bytes of every [`Text`].
    pub(super) text: Vec<u8>,
    pub(super) triple: Text,
    pub(super) data_layout: Text,
    pub(super) sections: Vec<Text>,
    pub(super) types: Types,
    pub(super) attribute_groups: Vec<AttributeGroup>,
    /// Each is a list of indices into `attribute_groups`, sorted by slot.
    pub(super) attribute_lists: Vec<Box<[u32]>>,
    pub(super) globals: Vec<Global>,
    pub(super) functions: Vec<Function>,
    pub(super) constants: Vec<Constant>,
    pub(super) metadata: Vec<Metadata>,
    pub(super) named_metadata: Vec<NamedMetadata>,
    /// The names of the kinds of attachment.
    pub(super) kinds: Vec<Text>,
    pub(super) places: Places,
}

impl View {
    pub(super) fn text(&self, text: Text) -> &[u8] {
        &self.text[text.start as usize..text.end as usize]
    }

    pub(super) fn add_text(&mut self, bytes: &[u8]) -> Text {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(bytes);
        Text { start, end: self.text.len() as u32 }
    }

    /// The type of a value. `body` is the function in which it is used, if any.
    pub(super) fn type_of(&self, value: Value, body: &Body) -> TypeId {
        match value {
            Value::Global(index) => self.globals[index as usize].symbol.pointer,
            Value::Function(index) => self.functions[index as usize].symbol.pointer,
            Value::Constant(index) => self.constants[index as usize].ty,
            Value::Argument(index) => body.arguments[index as usize].ty,
            Value::Instruction(index) => body.instructions[index as usize].ty,
            Value::Block(_) | Value::Metadata(_) | Value::Index(_) => TypeId::NONE,
        }
    }

    /// The value of an integer constant of up to 64 bits.
    pub(super) fn integer(&self, value: Value) -> Option<i64> {
        let Value::Constant(index) = value else { return None };
        let constant = self.constants.get(index as usize)?;
        match (&constant.kind, &self.types[constant.ty]) {
            (ConstantKind::Integer(value), _) => Some(*value),
            (ConstantKind::Null, Type::Integer(_)) => Some(0),
            _ => None,
        }
    }

    /// The groups of an attribute list, which counts from 1 so that 0 is no attributes.
    pub(super) fn attribute_list(&self, list: u32) -> &[u32] {
        list.checked_sub(1).map_or(&[], |list| &self.attribute_lists[list as usize])
    }

    /// The group that an attribute list has for a slot.
    pub(super) fn attribute_group(&self, list: u32, slot: u32) -> Option<u32> {
        let groups = self.attribute_list(list);
        let found = groups.binary_search_by_key(&slot, |&group| self.attribute_groups[group as usize].slot);
        found.ok().map(|found| groups[found])
    }

    /// The type of a function's result, as an instruction has it.
    pub(super) fn result_of(&self, signature: TypeId) -> TypeId {
        match self.types[signature] {
            Type::Function { result, .. } if self.types[result] != Type::Void => result,
            _ => TypeId::NONE,
        }
    }

    /// The type that a GEP's indices lead to. The first of them steps over whole objects.
    pub(super) fn indexed_type(&self, source: TypeId, indices: &[Value]) -> Option<TypeId> {
        indices.iter().skip(1).try_fold(source, |ty, &index| match &self.types[ty] {
            ty @ Type::Struct { .. } => ty.element(self.integer(index)? as u64),
            ty => ty.element(0),
        })
    }
}

/// The bits of the record that each item was read from. All are empty in a view that was not read.
#[derive(Default)]
pub struct Places {
    pub total_bits: u64,
    pub triple: Range<u64>,
    pub data_layout: Range<u64>,
    pub types: Vec<Range<u64>>,
    pub attribute_groups: Vec<Range<u64>>,
    pub globals: Vec<Range<u64>>,
    pub functions: Vec<Range<u64>>,
    pub constants: Vec<Range<u64>>,
    pub metadata: Vec<Range<u64>>,
    pub named_metadata: Vec<Range<u64>>,
}

/// A name or string, which need not be UTF-8. The empty one is no name.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Text {
    start: u32,
    end: u32,
}

impl Text {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AttributeGroup {
    pub slot: u32,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attribute {
    /// An index into [`super::codes::attribute::KINDS`], and the number of an attribute that has one.
    Keyword(u8, Option<u64>),
    /// A key and its value, which may be empty.
    Text(Box<[u8]>, Box<[u8]>),
}

/// An operand. Arguments, instructions and blocks are those of the function that uses them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Global(u32),
    Function(u32),
    Constant(u32),
    Argument(u32),
    Instruction(u32),
    Block(u32),
    Metadata(u32),
    /// An index of `extractvalue` or `insertvalue`.
    Index(u32),
}

/// The base-2 logarithm of an alignment plus one, or 0 for none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Alignment(pub u8);

impl Alignment {
    /// 2^29 bytes.
    pub const MAX: Self = Self(30);

    pub fn bytes(self) -> Option<u64> {
        self.0.checked_sub(1).map(|log| 1 << log)
    }
}

/// What global variables and functions have in common.
pub struct Symbol {
    pub name: Text,
    pub ty: TypeId,
    pub pointer: TypeId,
    pub linkage: u8,
    pub visibility: u8,
    pub unnamed_address: bool,
    pub alignment: Alignment,
    /// Counts from 1, so that 0 is none.
    pub section: u32,
}

impl Symbol {
    pub fn external(name: Text, ty: TypeId, pointer: TypeId) -> Self {
        Self {
            name,
            ty,
            pointer,
            linkage: 0,
            visibility: 0,
            unnamed_address: false,
            alignment: Alignment(0),
            section: 0,
        }
    }
}

pub struct Global {
    pub symbol: Symbol,
    pub constant: bool,
    pub externally_initialized: bool,
    pub initializer: Option<Value>,
}

pub struct Function {
    pub symbol: Symbol,
    pub convention: u16,
    pub attributes: u32,
    pub body: Option<Body>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    Null,
    Undef,
    Integer(i64),
    /// Words, the lowest first.
    WideInteger(Box<[u64]>),
    Float(u64),
    /// The bits of each element of an array or vector of scalars.
    Data(Box<[u64]>),
    Aggregate(Box<[Value]>),
    /// A cast, GEP, binary operation, comparison or select.
    Expression(Op, Box<[Value]>),
}

impl ConstantKind {
    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Aggregate(operands) | Self::Expression(_, operands) => operands,
            _ => &[],
        }
    }
}

/// References to other metadata count from 1, so that 0 is `null`.
pub enum Metadata {
    String(Text),
    Value(Value),
    Node {
        distinct: bool,
        operands: Box<[u64]>,
    },
    /// Debug info, with fields in the order of its record.
    Debug {
        distinct: bool,
        schema: &'static Schema,
        fields: Box<[u64]>,
    },
}

impl Metadata {
    pub fn is_node(&self) -> bool {
        matches!(self, Self::Node { .. } | Self::Debug { .. })
    }

    pub fn is_local(&self) -> bool {
        matches!(self, Self::Value(Value::Argument(_) | Value::Instruction(_)))
    }

    /// The metadata that a node refers to, in the order of LLVM's operands.
    pub fn references(&self) -> impl DoubleEndedIterator<Item = u32> + '_ {
        let (operands, fields, order): (&[u64], &[u64], &[u8]) = match self {
            Self::Node { operands, .. } => (operands, &[], &[]),
            Self::Debug { schema, fields, .. } => (&[], fields, schema.operand_order),
            _ => (&[], &[], &[]),
        };
        let all = operands.iter().chain(order.iter().map(|&field| &fields[usize::from(field)]));
        all.filter_map(|&reference| (reference as u32).checked_sub(1))
    }
}

pub struct NamedMetadata {
    pub name: Text,
    pub nodes: Vec<u32>,
}
