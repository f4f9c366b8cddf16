//! What passes share during one compilation.

use dixel_ir::Diagnostic;

#[derive(Clone, Default)]
pub struct Context {
    /// The major and minor version that override `!dx.valver`.
    pub validator_version: Option<(u32, u32)>,
    /// Errors and warnings that passes reported, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// What printing passes wrote.
    pub output: String,
    pub(crate) parameters: String,
}

impl Context {
    /// Reports a warning, or an error after which the running pass can go on.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// The running pass's parameters: `a` and `b` in `name<a;b>`.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.parameters.split(';').filter(|parameter| !parameter.is_empty())
    }
}
