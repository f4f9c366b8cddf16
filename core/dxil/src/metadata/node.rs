//! Shorthands for reading and writing tuples of metadata.

use dixel_ir::{Diagnostic, FuncId, MdId, Module, Span, Value};

/// A cursor into metadata, for which whatever is missing is `null`.
#[derive(Clone, Copy)]
pub(crate) struct Node<'m> {
    pub module: &'m Module,
    pub id: MdId,
}

impl<'m> Node<'m> {
    /// The nodes of `!name = !{...}`.
    pub fn named(module: &'m Module, name: &str) -> impl Iterator<Item = Self> + Clone + use<'m> {
        module.metadata.named(name).unwrap_or_default().iter().map(move |&id| Self { module, id })
    }

    pub fn operands(self) -> &'m [MdId] {
        self.module.metadata.as_tuple(self.id).unwrap_or_default()
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.operands().iter().map(move |&id| Self { id, ..self })
    }

    pub fn at(self, index: usize) -> Self {
        Self { id: self.operands().get(index).copied().unwrap_or(MdId::NULL), ..self }
    }

    pub fn value(self) -> Option<Value> {
        self.module.metadata.as_value(self.id)
    }

    pub fn function(self) -> Option<FuncId> {
        self.value()?.as_func()
    }

    pub fn number(self) -> Option<u32> {
        self.module.md_as_u32(self.id)
    }

    pub fn number_at(self, index: usize) -> Option<u32> {
        self.at(index).number()
    }

    pub fn text(self) -> Option<&'m str> {
        self.module.metadata.as_str(self.id)
    }

    pub fn text_at(self, index: usize) -> Option<&'m str> {
        self.at(index).text()
    }

    /// The bytes of a node that [`bytes`] made.
    pub fn bytes(self) -> Option<Vec<u8>> {
        self.module.as_bytes(self.at(0).value()?)
    }

    /// The value for a key in a list of keys and values.
    pub fn property(self, tag: u32) -> Option<Self> {
        let key = (0..self.operands().len()).step_by(2).find(|&index| self.number_at(index) == Some(tag))?;
        Some(self.at(key + 1))
    }

    pub fn span(self) -> Span {
        self.module.metadata.spans[self.id]
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.module.error_at(self.id, message)
    }
}

pub(crate) fn numbers(module: &mut Module, numbers: &[u32]) -> Vec<MdId> {
    numbers.iter().map(|&number| module.md_i32(number)).collect()
}

/// An empty list is written as `null`.
pub(crate) fn list(module: &mut Module, items: &[MdId]) -> MdId {
    if items.is_empty() { MdId::NULL } else { module.metadata.tuple(items) }
}

pub(crate) fn number_list(module: &mut Module, values: &[u32]) -> MdId {
    let items = numbers(module, values);
    list(module, &items)
}

/// `!{[N x i8] c"..."}`
pub(crate) fn bytes(module: &mut Module, bytes: &[u8]) -> MdId {
    let constant = module.const_bytes(bytes);
    let item = module.metadata.value(constant);
    module.metadata.tuple(&[item])
}
