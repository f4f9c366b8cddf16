//! The buffers that a shader runs on.

use dixel_exec::{Binding, Buffer, Class, Format, Place};
use dixel_ir::Span;

use super::unplaced;
use crate::Diagnostic;

/// Buffers, their bindings, the number of groups, and the expected results. The default is one group and no buffer.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Pipeline(pub(crate) dixel_exec::Pipeline);

impl Pipeline {
    /// Reads the YAML of LLVM's offload test suite, or the same as JSON.
    ///
    /// # Errors
    ///
    /// The first mistake, with its place in `text`.
    pub fn parse(text: &str) -> Result<Self, Box<Diagnostic>> {
        dixel_exec::Pipeline::parse(text).map(Self).map_err(|error| {
            let span = Span::new(error.span.start, error.span.end);
            Diagnostic::locate(dixel_ir::Diagnostic::error(error.message).at(span), text).into()
        })
    }

    pub fn set_groups(&mut self, groups: [u32; 3]) {
        self.0.groups = groups;
    }

    /// Adds a raw, structured or constant buffer at a register of space 0, such as `u1`, `t0` or `b0`.
    ///
    /// # Errors
    ///
    /// If `register` is not spelled so.
    pub fn bind_words(&mut self, name: &str, register: &str, words: &[u32]) -> Result<(), Box<Diagnostic>> {
        self.bind_typed_words(name, register, words, 1)
    }

    /// As [`Self::bind_words`], for a typed buffer with `channels` words in an element.
    ///
    /// # Errors
    ///
    /// If `register` is misspelled.
    pub fn bind_typed_words(
        &mut self,
        name: &str,
        register: &str,
        words: &[u32],
        channels: u32,
    ) -> Result<(), Box<Diagnostic>> {
        let classes = [('t', Class::ReadOnly), ('u', Class::Writable), ('b', Class::Constant)];
        let place = classes.into_iter().find_map(|(letter, class)| {
            Some(Place::Register { class, space: 0, register: register.strip_prefix(letter)?.parse().ok()? })
        });
        let place = place.ok_or_else(|| unplaced(format!("'{register}' is not a register such as u1, t0 or b0")))?;
        let contents = vec![words.iter().flat_map(|word| word.to_le_bytes()).collect()];
        self.0.bindings.push(Binding { buffer: self.0.buffers.len(), place });
        self.0.buffers.push(Buffer { channels, ..Buffer::new(name.to_owned(), Format::Int(32), contents) });
        Ok(())
    }
}
