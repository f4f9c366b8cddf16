//! The order of the passes.

use std::fmt;

use dixel_dxil::metadata::is_lowered;
use dixel_ir::{Diagnostic, Module};

use crate::shared::symbols::is_library;
use crate::{Context, Pass, backend, declare_pass, legalize, optimize, printers};

/// LLVM's order with our own passes between, each with its parameters.
static PIPELINE: &[(&Pass, &str)] = &[
    (&backend::finalize_linkage::PASS, ""),
    (&legalize::symbols::PASS, ""),
    (&legalize::calls::PASS, ""),
    (&optimize::globaldce::PASS, ""),
    (&legalize::folding::PASS, ""),
    (&legalize::loops::PASS, ""),
    (&legalize::handles::PASS, ""),
    (&legalize::intrinsics::PASS, ""),
    (&backend::resource_access::PASS, ""),
    (&backend::intrinsic_expansion::PASS, ""),
    (&backend::cbuffer_access::PASS, ""),
    (&legalize::fields::copies::PASS, ""),
    (&legalize::memory::PASS, ""),
    (&backend::data_scalarization::PASS, ""),
    (&backend::scalarizer::PASS, "load-store"),
    (&backend::flatten_arrays::PASS, ""),
    (&backend::forward_handle_accesses::PASS, ""),
    (&optimize::dse::PASS, ""),
    (&legalize::types::PASS, ""),
    (&backend::legalize::PASS, ""),
    (&legalize::values::PASS, ""),
    (&legalize::fields::PASS, ""),
    (&backend::implicit_binding::PASS, ""),
    (&backend::translate_metadata::PASS, ""),
    (&backend::post_optimization_validation::PASS, ""),
    (&backend::op_lower::PASS, ""),
    (&legalize::indices::PASS, ""),
    (&legalize::library_handles::PASS, ""),
    (&legalize::metadata::PASS, ""),
    (&backend::prepare::PASS, ""),
    (&legalize::check::PASS, ""),
];

/// The optimizer's passes, which `default<O3>` picks from the pipeline for HLSL.
pub(crate) static OPTIMIZER: &[&Pass] = &[
    &optimize::inline::PASS,
    &optimize::globalopt::PASS,
    &optimize::mem2reg::PASS,
    &optimize::sroa::PASS,
    &optimize::instsimplify::PASS,
    &optimize::sccp::PASS,
    &optimize::simplifycfg::PASS,
    &optimize::loop_unroll::PASS,
    &optimize::early_cse::PASS,
    &optimize::gvn::PASS,
    &optimize::instcombine::PASS,
    &optimize::reassociate::PASS,
    &optimize::memcpyopt::PASS,
    &optimize::licm::PASS,
    &optimize::adce::PASS,
];

/// Other passes that run only when they are asked for.
static OTHERS: &[&Pass] = &[
    &optimize::dce::PASS,
    &optimize::narrow_loads::PASS,
    &optimize::strip_debug::PASS,
    &legalize::precise::PASS,
    &legalize::unique_handles::PASS,
    &legalize::attributes::PASS,
    &VERIFY,
    &printers::PRETTY_PRINTER,
    &printers::METADATA,
    &printers::RESOURCES,
    &printers::SHADER_FLAGS,
    &printers::ROOT_SIGNATURE,
];

declare_pass! {
    /// Checks that the module is well-formed IR, and changes nothing.
    pub static VERIFY = ("verify", "Module Verifier", |module, _| dixel_ir::verify::verify(module));
}

/// A pass with its parameters.
#[derive(Clone)]
pub struct Step {
    pub pass: &'static Pass,
    pub parameters: String,
}

impl Step {
    pub(crate) fn new(pass: &'static Pass, parameters: &str) -> Self {
        Self { pass, parameters: parameters.to_owned() }
    }

    /// Runs the pass, and returns whether it reported no error.
    pub fn run(&self, module: &mut Module, context: &mut Context) -> bool {
        let reported = context.diagnostics.len();
        module.stage = module.stage.saturating_add(1);
        context.parameters.clone_from(&self.parameters);
        context.rewrites.clear();
        context.remarks.clear();
        if self.pass.spares_lowered_libraries && is_lowered(module) && is_library(module) {
            return true;
        }
        let revision = module.revision();
        if let Err(error) = (self.pass.run)(module, context).and_then(|()| module.check_growth(0)) {
            context.report(error);
        }
        if self.pass.preserves_analyses {
            context.preserve_analyses(revision, module);
        }
        !context.diagnostics[reported..].iter().any(Diagnostic::is_error)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.parameters.as_str() {
            "" => out.write_str(self.pass.name),
            parameters => write!(out, "{}<{parameters}>", self.pass.name),
        }
    }
}

pub fn default_pipeline() -> Vec<Step> {
    PIPELINE.iter().map(|&(pass, parameters)| Step::new(pass, parameters)).collect()
}

/// The pipeline's passes in order, then the others.
pub fn all_passes() -> impl Iterator<Item = &'static Pass> {
    PIPELINE.iter().map(|&(pass, _)| pass).chain(OPTIMIZER.iter().chain(OTHERS).copied())
}
