//! The HLSL front end: text to tokens, to syntax, to a typed tree, to plain IR.

pub mod builtins;
pub mod modifiers;
pub mod names;
mod options;
pub mod syntax;
pub mod tree;
pub mod type_names;
pub mod types;

use dixel_ir::{Diagnostic, Module, SourceMap, Span};
pub use options::{Files, Language, Options, Phase};

/// What the front end made of a shader. Each part is there if no error came before it.
#[derive(Default)]
pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read.
    pub sources: SourceMap,
    /// The names of includes that were not found, each with the span of its error.
    pub missing_includes: Vec<(String, Span)>,
    /// The text after preprocessing, a line at a time with the source that each stands for.
    pub preprocessed: Option<Vec<(String, Span)>>,
    /// The string that [`Options::root_signature_macro`] expands to, and the macro's body.
    pub root_signature_text: Option<(String, Span)>,
    /// It is there even if the checker found errors, or the entry point is missing.
    pub program: Option<tree::Program>,
    pub module: Option<Module>,
}

/// Compiles `source`, the text of the file at `path`.
pub fn compile(_path: &str, _source: &str, _files: &dyn Files, _options: &Options) -> Compiled {
    Compiled::default()
}

/// The typed tree as text, a line at a time with the source that each stands for.
pub fn print_tree(_program: &tree::Program) -> Vec<(String, Span)> {
    Vec::new()
}
