//! The HLSL front end: text to tokens, to syntax, to a typed tree, to plain IR.

pub mod builtins;
pub mod modifiers;
pub mod names;
mod options;
pub mod syntax;
pub mod tree;
pub mod type_names;
pub mod types;

use dixel_ir::{Diagnostic, Module, Span};
pub use options::{Files, Language, Options};

/// What the front end made of a shader. Each part is there if no error came before it.
#[derive(Default)]
pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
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
