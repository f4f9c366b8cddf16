//! A module as LLVM 3.7 sees it, with typed pointers.
//!
//! Lowering and reading make one; writing, printing and raising use one. Every index in a view is in range, and
//! types and constants nest no deeper than the IR's limit, so its users index and recurse freely.

use std::ops::Range;

use rustc_hash::FxHashMap;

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
pub(super) struct Places {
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
pub(super) struct Text {
    start: u32,
    end: u32,
}

impl Text {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TypeId(pub u32);

impl TypeId {
    /// Stands for `void` where an instruction has no result, so that the table need not hold it.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Void,
    Half,
    Float,
    Double,
    Label,
    Metadata,
    Integer(u32),
    Pointer {
        pointee: TypeId,
        space: u32,
    },
    Array(u64, TypeId),
    Vector(u32, TypeId),
    /// With a name, even an empty one, a struct differs from every other.
    Struct {
        name: Option<Text>,
        packed: bool,
        fields: Box<[TypeId]>,
    },
    Opaque(Text),
    Function {
        result: TypeId,
        parameters: Box<[TypeId]>,
        variadic: bool,
    },
}

impl Type {
    /// The type of an aggregate's or a vector's element.
    pub fn element(&self, index: u64) -> Option<TypeId> {
        match self {
            Self::Array(_, element) | Self::Vector(_, element) => Some(*element),
            Self::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    pub fn element_count(&self) -> Option<u64> {
        match self {
            Self::Array(count, _) => Some(*count),
            Self::Vector(count, _) => Some((*count).into()),
            Self::Struct { fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The name of a type that is known by its name rather than by its parts.
    pub fn identity(&self) -> Option<Text> {
        match *self {
            Self::Struct { name, .. } => name,
            Self::Opaque(name) => Some(name),
            _ => None,
        }
    }

    /// The types that this one is made of.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = TypeId> + '_ {
        let (first, rest): (_, &[TypeId]) = match self {
            Self::Pointer { pointee: only, .. } | Self::Array(_, only) | Self::Vector(_, only) => (Some(*only), &[]),
            Self::Struct { fields, .. } => (None, fields),
            Self::Function { result, parameters, .. } => (Some(*result), parameters),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

#[derive(Default)]
pub(super) struct Types {
    pub list: Vec<Type>,
    ids: FxHashMap<Type, TypeId>,
}

impl Types {
    /// Appends a type, even if the table has its like.
    pub fn push(&mut self, ty: Type) -> TypeId {
        let id = TypeId(self.list.len() as u32);
        self.ids.entry(ty.clone()).or_insert(id);
        self.list.push(ty);
        id
    }

    pub fn intern(&mut self, ty: Type) -> TypeId {
        self.ids.get(&ty).copied().unwrap_or_else(|| self.push(ty))
    }

    pub fn pointer(&mut self, pointee: TypeId, space: u32) -> TypeId {
        self.intern(Type::Pointer { pointee, space })
    }

    /// What a pointer points to, and in which address space.
    pub fn target(&self, pointer: TypeId) -> Option<(TypeId, u32)> {
        if let Type::Pointer { pointee, space } = self[pointer] { Some((pointee, space)) } else { None }
    }

    pub fn parameters(&self, signature: TypeId) -> &[TypeId] {
        if let Type::Function { parameters, .. } = &self[signature] { parameters } else { &[] }
    }

    /// A vector's element type, or the type itself.
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        if let Type::Vector(_, element) = self[ty] { element } else { ty }
    }

    /// Whether it is an array of bytes.
    pub fn is_string(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array(_, element) if self[element] == Type::Integer(8))
    }

    pub fn is_float(&self, ty: TypeId) -> bool {
        matches!(self[self.scalar(ty)], Type::Half | Type::Float | Type::Double)
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        self.list.get(id.0 as usize).unwrap_or(&Type::Void)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct AttributeGroup {
    pub slot: u32,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Attribute {
    /// An index into [`super::codes::attribute::KINDS`], and the number of an attribute that has one.
    Keyword(u8, Option<u64>),
    /// A key and its value, which may be empty.
    Text(Box<[u8]>, Box<[u8]>),
}

/// An operand. Arguments, instructions and blocks are those of the function that uses them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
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
pub(super) struct Alignment(pub u8);

impl Alignment {
    /// 2^29 bytes.
    pub const MAX: Self = Self(30);

    pub fn bytes(self) -> Option<u64> {
        self.0.checked_sub(1).map(|log| 1 << log)
    }
}

/// What global variables and functions have in common.
pub(super) struct Symbol {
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

pub(super) struct Global {
    pub symbol: Symbol,
    pub constant: bool,
    pub externally_initialized: bool,
    pub initializer: Option<Value>,
}

pub(super) struct Function {
    pub symbol: Symbol,
    pub convention: u16,
    pub attributes: u32,
    pub body: Option<Body>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ConstantKind {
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
pub(super) enum Metadata {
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

pub(super) struct NamedMetadata {
    pub name: Text,
    pub nodes: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Body {
    pub arguments: Vec<Argument>,
    /// In order. Each terminator ends a block.
    pub instructions: Vec<Instruction>,
    pub operands: Vec<Value>,
    pub block_names: Vec<Text>,
    /// The metadata that wraps this function's arguments and instructions.
    pub local_metadata: Vec<u32>,
    /// Sorted by instruction.
    pub attachments: Vec<Attachment>,
    /// Sorted by instruction.
    pub locations: Vec<(u32, Location)>,
    /// The bits of each instruction's record, if the view was read.
    pub places: Vec<Range<u64>>,
}

impl Body {
    pub fn operands(&self, instruction: &Instruction) -> &[Value] {
        &self.operands[instruction.operands.start as usize..instruction.operands.end as usize]
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Instruction]> {
        self.instructions.split_inclusive(|instruction| instruction.op.is_terminator())
    }

    /// Appends an instruction whose operands are those from `first_operand` on.
    pub fn push(&mut self, op: Op, ty: TypeId, first_operand: usize) -> Value {
        let operands = first_operand as u32..self.operands.len() as u32;
        self.instructions.push(Instruction { op, ty, name: Text::default(), operands });
        Value::Instruction(self.instructions.len() as u32 - 1)
    }

    /// The attachments of an instruction, or of the function itself.
    pub fn attachments_of(&self, instruction: Option<u32>) -> &[Attachment] {
        let rest = &self.attachments[self.attachments.partition_point(|each| each.instruction < instruction)..];
        &rest[..rest.partition_point(|each| each.instruction == instruction)]
    }

    pub fn location_of(&self, instruction: u32) -> Option<Location> {
        let found = self.locations.binary_search_by_key(&instruction, |located| located.0).ok()?;
        Some(self.locations[found].1)
    }
}

pub(super) struct Argument {
    pub ty: TypeId,
    pub name: Text,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attachment {
    /// `None` attaches to the function.
    pub instruction: Option<u32>,
    pub kind: u32,
    pub node: u32,
}

/// A debug location. Its references count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Location {
    pub line: u32,
    pub column: u32,
    pub scope: u32,
    pub inlined_at: u32,
}

pub(super) struct Instruction {
    pub op: Op,
    /// [`TypeId::NONE`] if there is no result.
    pub ty: TypeId,
    pub name: Text,
    pub operands: Range<u32>,
}

/// An operation, with the codes of [`super::codes`]. Operands are in the order in which they are printed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Binary { operation: u8, flags: u8 },
    Cast(u8),
    Gep { source: TypeId, inbounds: bool },
    Compare { predicate: u8, flags: u8 },
    Select,
    ExtractElement,
    InsertElement,
    ShuffleVector,
    ExtractValue,
    InsertValue,
    Phi,
    Return,
    Branch,
    Switch,
    Unreachable,
    Alloca { allocated: TypeId, alignment: Alignment },
    Load(Access),
    Store(Access),
    AtomicRmw { operation: u8, access: Access },
    CompareExchange { access: Access, failure: u8, weak: bool },
    Fence(Access),
    Call { signature: TypeId, attributes: u32, convention: u16, tail: bool },
}

impl Op {
    pub fn is_terminator(self) -> bool {
        matches!(self, Self::Return | Self::Branch | Self::Switch | Self::Unreachable)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Access {
    pub alignment: Alignment,
    pub volatile: bool,
    /// 0 if the access is not atomic.
    pub ordering: u8,
    pub single_thread: bool,
}
