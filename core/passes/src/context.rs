//! What passes share during one compilation.

use std::sync::Arc;

use dixel_dxil::{ShaderInfo, Version};
use dixel_ir::{Diagnostic, Module};

#[derive(Clone, Default)]
pub struct Context {
    /// The major and minor version that override `!dx.valver`.
    pub validator_version: Option<(u32, u32)>,
    /// Errors and warnings that passes reported, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// What printing passes wrote.
    pub output: String,
    pub(crate) parameters: String,
    shader_info: Option<Arc<ShaderInfo>>,
}

impl Context {
    /// Reports a warning, or an error after which the running pass can go on.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// The validator version that the module is compiled for, without analyzing the rest of it.
    pub fn validator(&self, module: &Module) -> Option<Version> {
        self.validator_override().or_else(|| dixel_dxil::metadata::validator_version(module).ok()?)
    }

    /// Analyzes the module on first use, and keeps the answer, as lowering erases what it is made from.
    pub fn shader_info(&mut self, module: &Module) -> Arc<ShaderInfo> {
        let validator = self.validator_override();
        let analyze = || Arc::new(ShaderInfo::analyze(module, validator, &mut self.diagnostics));
        self.shader_info.get_or_insert_with(analyze).clone()
    }

    fn validator_override(&self) -> Option<Version> {
        self.validator_version.map(|(major, minor)| Version::new(major, minor))
    }

    /// The running pass's parameters: `a` and `b` in `name<a;b>`.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.parameters.split(';').filter(|parameter| !parameter.is_empty())
    }
}
