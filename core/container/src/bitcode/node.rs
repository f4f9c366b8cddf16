//! A walk over a module's metadata that remembers where each node was read from.

use std::ops::Range;

use super::view::{Metadata, View};

/// A metadata node, string or constant.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    view: &'a View,
    index: usize,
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

    pub fn as_bytes(self) -> Option<&'a [u8]> {
        let Metadata::String(text) = self.view.metadata[self.index] else { return None };
        Some(self.view.text(text))
    }

    /// The bits of the node's record, from the start of the bitcode.
    pub fn bits(self) -> Range<u64> {
        self.view.places.metadata.get(self.index).cloned().unwrap_or_default()
    }

    fn references(self) -> &'a [u64] {
        if let Metadata::Node { operands, .. } = &self.view.metadata[self.index] { operands } else { &[] }
    }
}
