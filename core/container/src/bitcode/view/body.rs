//! A function's instructions.

use std::ops::Range;

use super::{Alignment, Text, TypeId, Value};

#[derive(Default)]
pub struct Body {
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

pub struct Argument {
    pub ty: TypeId,
    pub name: Text,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attachment {
    /// `None` attaches to the function.
    pub instruction: Option<u32>,
    pub kind: u32,
    pub node: u32,
}

/// A debug location. Its references count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub line: u32,
    pub column: u32,
    pub scope: u32,
    pub inlined_at: u32,
}

pub struct Instruction {
    pub op: Op,
    /// [`TypeId::NONE`] if there is no result.
    pub ty: TypeId,
    pub name: Text,
    pub operands: Range<u32>,
}

/// An operation, with the codes of [`crate::bitcode::codes`]. Operands are in the order in which they are printed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Op {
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
pub struct Access {
    pub alignment: Alignment,
    pub volatile: bool,
    /// 0 if the access is not atomic.
    pub ordering: u8,
    pub single_thread: bool,
}
