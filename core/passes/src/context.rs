//! What passes share during one compilation.

use std::any::Any;
use std::sync::Arc;

use dixel_dxil::{ShaderInfo, Version};
use dixel_ir::{Diagnostic, InstId, Module, Span, Value};

/// Facts that are worked out from the module, and that [`Context::analysis`] keeps until the module changes.
pub trait Analysis: Any + Send + Sync {
    fn of(module: &Module, context: &mut Context) -> Self;
}

impl Analysis for ShaderInfo {
    fn of(module: &Module, context: &mut Context) -> Self {
        ShaderInfo::analyze(module, context.validator_override(), &mut context.diagnostics)
    }
}

/// One rule's work on one instruction.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Rewrite {
    /// What was changed, moved or erased. What the rule made has it as the origin in its stamp.
    pub inst: InstId,
    /// What the users of `inst` use now, if that is another value.
    pub replacement: Option<Value>,
    /// A phrase such as "multiply by a power of two becomes a shift".
    pub rule: &'static str,
}

/// What a pass declined to do, and why.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Remark {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Default)]
pub struct Context {
    /// The major and minor version that override `!dx.valver`.
    pub validator_version: Option<(u32, u32)>,
    /// Errors and warnings that passes reported, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// What printing passes wrote.
    pub output: String,
    /// Whether passes fill `rewrites` and `remarks`.
    pub explains: bool,
    /// The rules that fired in the last pass, in order.
    pub rewrites: Vec<Rewrite>,
    /// What the last pass declined to do.
    pub remarks: Vec<Remark>,
    pub(crate) parameters: String,
    /// Each with the module's revision that it is true of.
    analyses: Vec<(u64, Arc<dyn Any + Send + Sync>)>,
}

impl Context {
    /// Reports a warning, or an error after which the running pass can go on.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Records that `rule` changed, moved or erased `inst`.
    #[inline]
    pub fn fired(&mut self, rule: &'static str, inst: InstId, replacement: Option<Value>) {
        if self.explains {
            self.rewrites.push(Rewrite { inst, replacement, rule });
        }
    }

    /// Replaces `inst` with `value` in the name of `rule`.
    pub fn replace(&mut self, module: &mut Module, rule: &'static str, inst: InstId, value: Value) {
        self.fired(rule, inst, Some(value));
        module.replace_inst(inst, value);
    }

    /// Erases `inst` in the name of `rule`.
    pub fn erase(&mut self, module: &mut Module, rule: &'static str, inst: InstId) {
        self.fired(rule, inst, None);
        module.erase(inst);
    }

    /// Records what the running pass declined to do at `span`.
    pub fn remark(&mut self, span: Span, message: impl FnOnce() -> String) {
        if self.explains {
            self.remarks.push(Remark { span, message: message() });
        }
    }

    /// The validator version that the module is compiled for, without analyzing the rest of it.
    pub fn validator(&self, module: &Module) -> Option<Version> {
        self.validator_override().or_else(|| dixel_dxil::metadata::validator_version(module).ok()?)
    }

    /// Analyzes the module, unless it has not changed since the last time.
    pub fn analysis<A: Analysis>(&mut self, module: &Module) -> Arc<A> {
        self.analyses.retain(|&(revision, _)| revision == module.revision());
        self.analyses.iter().find_map(|(_, kept)| kept.clone().downcast().ok()).unwrap_or_else(|| {
            let made = Arc::new(A::of(module, self));
            self.analyses.push((module.revision(), made.clone()));
            made
        })
    }

    pub fn shader_info(&mut self, module: &Module) -> Arc<ShaderInfo> {
        self.analysis(module)
    }

    /// Carries what was known at `revision` over changes that leave it true.
    pub(crate) fn preserve_analyses(&mut self, revision: u64, module: &Module) {
        self.analyses.iter_mut().filter(|(known, _)| *known >= revision).for_each(|kept| kept.0 = module.revision());
    }

    fn validator_override(&self) -> Option<Version> {
        self.validator_version.map(|(major, minor)| Version::new(major, minor))
    }

    /// The running pass's parameters: `a` and `b` in `name<a;b>`.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.parameters.split(';').filter(|parameter| !parameter.is_empty())
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        self.parameters().any(|parameter| parameter == name)
    }
}
