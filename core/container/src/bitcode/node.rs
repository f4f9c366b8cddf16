//! A walk over a module's metadata that remembers where each node was read from.

use std::ops::Range;

use super::view::{Body, Metadata, Type, TypeId, Value, View};
use crate::read::printable;

/// Many records can share one long string.
const TEXT_BYTES: usize = 256;
/// No list has this many tags.
const MOST_PROPERTIES: usize = 64;

/// A metadata node, string or constant.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    view: &'a View,
    index: usize,
}

/// A type of the module.
#[derive(Clone, Copy)]
pub struct TypeNode<'a> {
    view: &'a View,
    id: TypeId,
}

fn shown(bytes: &[u8]) -> String {
    printable(&bytes[..bytes.len().min(TEXT_BYTES)])
}

impl View {
    /// The nodes of `!name = !{...}`.
    pub fn named_nodes(&self, name: &str) -> impl Iterator<Item = Node<'_>> {
        let named = self.named_metadata.iter().find(|named| self.text(named.name) == name.as_bytes());
        named.into_iter().flat_map(|named| &named.nodes).map(|&index| Node { view: self, index: index as usize })
    }
}

impl<'a> Node<'a> {
    /// How many operands a tuple has.
    pub fn operand_count(self) -> usize {
        self.references().len()
    }

    /// `None` for a `null` operand too.
    pub fn operand(self, position: usize) -> Option<Self> {
        Some(Self { index: (*self.references().get(position)? as usize).checked_sub(1)?, ..self })
    }

    /// The operands that are not `null`.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).filter_map(move |position| self.operand(position))
    }

    pub fn as_integer(self) -> Option<i64> {
        let Metadata::Value(value) = self.view.metadata[self.index] else { return None };
        self.view.integer(value)
    }

    /// The start of a string, with its control characters escaped.
    pub fn as_text(self) -> Option<String> {
        let Metadata::String(text) = self.view.metadata[self.index] else { return None };
        Some(shown(self.view.text(text)))
    }

    /// The operand that is a 32-bit number.
    pub fn word(self, position: usize) -> Option<u32> {
        Some(self.operand(position)?.as_integer()? as u32)
    }

    /// The value for a tag in a list of tags and values.
    pub fn property(self, tag: u32) -> Option<Self> {
        let mut positions = (0..self.operand_count().min(MOST_PROPERTIES * 2)).step_by(2);
        self.operand(positions.find(|&position| self.word(position) == Some(tag))? + 1)
    }

    /// The property that is a 32-bit number.
    pub fn number(self, tag: u32) -> Option<u32> {
        Some(self.property(tag)?.as_integer()? as u32)
    }

    /// The type of a constant or a global, or what it points to.
    pub fn value_type(self) -> Option<TypeNode<'a>> {
        let Metadata::Value(value @ (Value::Constant(_) | Value::Global(_))) = self.view.metadata[self.index] else {
            return None;
        };
        let ty = self.view.type_of(value, &Body::default());
        Some(TypeNode { view: self.view, id: self.view.types.target(ty).map_or(ty, |(pointee, _)| pointee) })
    }

    /// The bits of the node's record, from the start of the bitcode.
    pub fn bits(self) -> Range<u64> {
        self.view.places.metadata.get(self.index).cloned().unwrap_or_default()
    }

    fn references(self) -> &'a [u64] {
        if let Metadata::Node { operands, .. } = &self.view.metadata[self.index] { operands } else { &[] }
    }
}

impl TypeNode<'_> {
    /// Tells the module's types apart.
    pub fn id(self) -> u32 {
        self.id.0
    }

    /// Empty unless it is a named struct.
    pub fn name(self) -> String {
        self.view.types[self.id].identity().map(|name| shown(self.view.text(name))).unwrap_or_default()
    }

    /// An array's element and length.
    pub fn as_array(self) -> Option<(Self, u64)> {
        if let Type::Array(length, id) = self.view.types[self.id] { Some((Self { id, ..self }, length)) } else { None }
    }

    pub fn lanes(self) -> Option<u32> {
        if let Type::Vector(lanes, _) = self.view.types[self.id] { Some(lanes) } else { None }
    }

    /// None unless it is a struct.
    pub fn fields(self) -> impl Iterator<Item = Self> {
        let fields = if let Type::Struct { fields, .. } = &self.view.types[self.id] { &fields[..] } else { &[] };
        fields.iter().map(move |&id| Self { id, ..self })
    }
}
