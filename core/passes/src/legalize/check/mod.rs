//! `dixel-check-legality`: the last look, which refuses what DXIL forbids.

mod control_flow;
mod instructions;
mod operations;
mod types;

use dixel_dxil::ops::DxilOp;
use dixel_dxil::{Entry, ResourceType, ShaderFlags, ShaderInfo, Stage};
use dixel_ir::print::type_text;
use dixel_ir::{Diagnostic, Linkage, Module, Severity, Span, TypeId};

use self::types::TypeRules;
use crate::{Context, declare_pass};

declare_pass! {
    /// Reports each kind of instruction, type, pointer, handle or control flow that is left and that DXIL forbids, at
    /// the first source line where it occurs. It changes nothing.
    ///
    /// LLVM's backend writes a container whatever the module holds, and the fault shows only when the validator or
    /// a driver refuses it. In a compute shader each finding is an error. Libraries lack the `RDAT` part and graphics
    /// stages lack signatures, so they cannot validate in any case: there the findings are warnings, and the container
    /// is still written.
    pub static PASS = ("dixel-check-legality", "Check Legality", run);
}

const GROUP_SHARED: u32 = 3;

/// A rule of DXIL that is broken, as the message says it.
#[derive(Clone, Copy)]
struct Breach {
    rule: &'static str,
    /// The type that breaks it.
    ty: Option<TypeId>,
}

impl From<&'static str> for Breach {
    fn from(rule: &'static str) -> Self {
        Self { rule, ty: None }
    }
}

type Checked = Result<(), Breach>;

/// `Err` with the rule unless it `holds`.
fn require(holds: bool, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(rule.into()) }
}

/// The first breach of each rule.
#[derive(Default)]
struct Findings(Vec<(Breach, Span)>);

impl Findings {
    fn note(&mut self, place: Span, checked: Checked) {
        if let Err(breach) = checked
            && self.0.iter().all(|(known, _)| known.rule != breach.rule)
        {
            self.0.push((breach, place));
        }
    }
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let info = context.shader_info(module);
    let is_compute_shader = info.target.stage == Stage::Compute && !info.entries.is_empty();
    let severity = if is_compute_shader { Severity::Error } else { Severity::Warning };
    for (breach, place) in check_module(module, &info).0 {
        let message = match breach.ty {
            Some(ty) => format!("type '{}' is not legal here: {}", type_text(module, ty), breach.rule),
            None => breach.rule.into(),
        };
        context.report(Diagnostic { severity, ..Diagnostic::error(message).at(place) });
    }
    if let Some(flaw) = container_flaw(module, &info) {
        context.report(Diagnostic::warning(format!("the validator will refuse the container: {flaw}")));
    }
    Ok(())
}

fn check_module(module: &Module, info: &ShaderInfo) -> Findings {
    let (mut findings, mut types) = (Findings::default(), TypeRules::default());
    check_globals(module, &mut types, &mut findings);
    for resource in info.resources.all() {
        findings.note(resource.span, check_resource(resource.ty));
    }
    for entry in info.entries.iter().filter(|entry| entry.stage == Stage::Compute) {
        findings.note(module.span_of(entry.function), check_compute_entry(module, entry));
    }
    for function in module.definitions() {
        control_flow::check_function(module, function, &mut findings);
    }
    control_flow::check_recursion(module, &mut findings);
    let mut calls = operations::Calls::new(module, info);
    for inst in module.all_insts() {
        let checked = instructions::check(module, info, &mut types, inst).and_then(|()| calls.check(inst));
        findings.note(module.span_of(inst), checked);
    }
    findings
}

fn check_globals(module: &Module, types: &mut TypeRules, findings: &mut Findings) {
    let mut shared_bytes = 0u64;
    for global in module.globals().filter(|&global| module.is_referenced(global)) {
        let (ty, span) = (module[global].value_type, module.span_of(global));
        if module.address_space(global) == GROUP_SHARED {
            shared_bytes = shared_bytes.saturating_add(module.types.alloc_size(ty));
            findings.note(span, require(shared_bytes <= 32 << 10, "group-shared memory is limited to 32 KiB"));
        } else {
            let is_static = module[global].symbol.linkage == Linkage::Internal && module.address_space(global) == 0;
            findings.note(span, require(is_static, "a global in DXIL must be internal or group-shared"));
        }
        findings.note(span, types.in_memory(module, ty));
    }
}

fn check_resource(resource: ResourceType) -> Checked {
    require(resource.cbuffer_size <= 64 << 10, "a constant buffer is limited to 64 KiB")?;
    require(resource.stride <= 2048, "an element of a structured buffer is limited to 2048 bytes")
}

fn check_compute_entry(module: &Module, entry: &Entry) -> Checked {
    let is_plain = module.args(entry.function).len() == 0 && module.result_type(entry.function) == TypeId::VOID;
    require(is_plain, "an entry point in DXIL has neither arguments nor a result")?;
    let [x, y, z] = entry.num_threads;
    require(
        z <= 64 && x.saturating_mul(y).saturating_mul(z) <= 1024,
        "a group has at most 1024 threads, and at most 64 along z",
    )
}

/// Why the container cannot validate, whatever its code is.
fn container_flaw(module: &Module, info: &ShaderInfo) -> Option<&'static str> {
    let uses_signature = || {
        let mut first_calls = module.functions().filter_map(|function| module.users(function).next());
        first_calls.any(|call| matches!(DxilOp::called_by(module, call), Some(DxilOp::LoadInput | DxilOp::StoreOutput)))
    };
    let has_odd_stride = info.resources.all().iter().any(|resource| !resource.ty.stride.is_multiple_of(4));
    match info.target.stage {
        _ if has_odd_stride && !info.flags.combined.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE) => {
            Some("without native 16-bit types, the elements of a structured buffer must be multiples of 4 bytes")
        }
        Stage::Compute | Stage::Pixel | Stage::Vertex if info.entries.is_empty() => {
            Some("no function has the attribute \"hlsl.shader\", so it has no entry point")
        }
        Stage::Compute => {
            let is_unsized = info.entries.iter().any(|entry| entry.num_threads.contains(&0));
            is_unsized.then_some("its entry point lacks \"hlsl.numthreads\" of at least 1 along each axis")
        }
        Stage::Pixel | Stage::Vertex => uses_signature()
            .then_some("the IR does not say which semantics the inputs and outputs have, so its signatures are empty"),
        stage if stage.profile_prefix() == "lib" => Some("a library needs an RDAT part, which is not written"),
        _ => Some("the IR does not carry the signatures and properties that this stage needs"),
    }
}
