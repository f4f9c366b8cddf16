//! The buffers that a shader runs on.

use dixel_exec::{Binding, Buffer, Class, Format, PipelineError, Place, Stage};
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
        Self::parse_with_warnings(text).map(|(pipeline, _)| pipeline)
    }

    /// As [`Self::parse`], with a warning for each key that has no effect.
    ///
    /// # Errors
    ///
    /// As for [`Self::parse`].
    pub fn parse_with_warnings(text: &str) -> Result<(Self, Vec<Diagnostic>), Box<Diagnostic>> {
        let place = |severity: fn(String) -> dixel_ir::Diagnostic, problem: PipelineError| {
            Diagnostic::locate(severity(problem.message).at(Span::new(problem.span.start, problem.span.end)), text)
        };
        let parsed = dixel_exec::Pipeline::parse_with_warnings(text);
        let (pipeline, warnings) = parsed.map_err(|error| place(dixel_ir::Diagnostic::error, error))?;
        Ok((
            Self(pipeline),
            warnings.into_iter().map(|warning| place(dixel_ir::Diagnostic::warning, warning)).collect(),
        ))
    }

    /// The `Entry` of its vertex shader, or else that of its compute or pixel shader.
    pub fn entry(&self, of_vertex_shader: bool) -> Option<&str> {
        let is_vertex = of_vertex_shader || self.0.stages == [Stage::Vertex];
        if is_vertex { self.0.drawing.vertex_entry.as_deref() } else { self.0.entry.as_deref() }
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
