//! `dixel-check-legality`: the last look, which refuses what DXIL forbids.

mod callees;
mod control_flow;
mod instructions;
mod operands;
mod operations;
mod resources;
mod stages;
mod types;

use dixel_dxil::signature::note_usage;
use dixel_dxil::{Entry, GROUP_SHARED, ShaderInfo, Stage, Target};
use dixel_ir::print::type_text;
use dixel_ir::{Diagnostic, FuncId, Linkage, Module, Severity, Span, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};

use self::types::TypeRules;
use crate::shared::symbols::is_reserved_name;
use crate::{Context, declare_pass};

declare_pass! {
    /// Reports each kind of instruction, type, pointer, handle or control flow that is left and that DXIL forbids, at
    /// the first source line where it occurs. It changes nothing.
    ///
    /// LLVM's backend writes a container whatever the module holds, and the fault shows only when the validator or
    /// a driver refuses it. Here each finding is an error, except in a fragment: a module that names no validator and
    /// has no complete entry point, as those of LLVM's own tests do. It gets warnings, and its container is written.
    pub static PASS = ("dixel-check-legality", "Check Legality", run);
}

const WIDE_ATOMICS: &str = "64-bit atomics need shader model 6.6";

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

#[derive(Default)]
struct Findings {
    /// The first breach of each rule.
    breaches: Vec<(Breach, Span)>,
    others: Vec<Diagnostic>,
}

impl Findings {
    fn note(&mut self, place: Span, checked: Checked) {
        if let Err(breach) = checked
            && self.breaches.iter().all(|(known, _)| known.rule != breach.rule)
        {
            self.breaches.push((breach, place));
        }
    }

    fn add(&mut self, errors: impl IntoIterator<Item = Diagnostic>) {
        self.others.extend(errors);
    }
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let info = context.shader_info(module);
    let severity = if is_fragment(&info) { Severity::Warning } else { Severity::Error };
    let findings = check_module(module, &info);
    let breaches = findings.breaches.into_iter().map(|(breach, place)| {
        let message = match breach.ty {
            Some(ty) => format!("type '{}' is not legal here: {}", type_text(module, ty), breach.rule),
            None => breach.rule.into(),
        };
        Diagnostic::error(message).at(place)
    });
    findings.others.into_iter().chain(breaches).for_each(|error| context.report(Diagnostic { severity, ..error }));
    Ok(())
}

fn is_fragment(info: &ShaderInfo) -> bool {
    let is_complete = |entry: &Entry| !entry.num_threads.contains(&0) || !entry.signatures.is_empty();
    info.validator.is_none() && !info.only_entry().is_some_and(is_complete)
}

fn check_module(module: &Module, info: &ShaderInfo) -> Findings {
    let (mut findings, mut types) = (Findings::default(), TypeRules::new(info.target.stage == Stage::Library));
    findings.note(Span::NONE, check_target(info));
    check_globals(module, info, &mut types, &mut findings);
    let mut bound = FxHashSet::default();
    for resource in info.resources.all() {
        let is_alone = resource.binding.lower_bound == u32::MAX || bound.insert((resource.ty.class, resource.binding));
        findings.note(resource.span, require(is_alone, "this register is used with two types"));
        findings.note(resource.span, resources::check_type(info, resource.ty));
        let is_plain = !(resource.has_counter() && resource.ty.is_globally_coherent);
        findings.note(resource.span, require(is_plain, "a buffer that uses its counter cannot be globallycoherent"));
    }
    let mut owners: FxHashMap<FuncId, &Entry> = FxHashMap::default();
    for entry in &info.entries {
        owners.extend(entry.functions().map(|function| (function, entry)));
        // Metadata for validators before 1.5 has no masks.
        let mut entry = entry.clone();
        note_usage(module, &mut entry);
        stages::check_entry(module, info, &entry, &mut findings);
    }
    control_flow::check_recursion(module, &mut findings);
    callees::check(module, info, &mut findings);
    let mut calls = operations::Calls::new(module, info);
    for function in module.definitions() {
        let has_free_name = !is_reserved_name(module.name(function));
        findings.note(module.span_of(function), require(has_free_name, "this name is reserved for DXIL's operations"));
        control_flow::check_function(module, function, &mut findings);
        let entry = owners.get(&function).copied();
        for inst in module.function_insts(function).filter(|&inst| !instructions::is_plainly_legal(module, inst)) {
            let checked = instructions::check(module, info, &mut types, inst).and_then(|()| calls.check(inst, entry));
            findings.note(module.span_of(inst), checked);
        }
    }
    findings
}

fn check_target(info: &ShaderInfo) -> Checked {
    let Target { shader_model, stage, .. } = info.target;
    require(shader_model >= Target::OLDEST_SHADER_MODEL, "DXIL starts at shader model 6.0")?;
    require(!stage.is_ray_tracing(), "ray-tracing shaders exist only in libraries")?;
    if stage != Stage::Library {
        return require(
            !info.entries.is_empty(),
            "no function has the attribute \"hlsl.shader\", so there is no entry point",
        );
    }
    let is_known =
        shader_model.minor >= 3 && (info.validator_at_least(3) || info.validator.is_some_and(|it| it.major == 0));
    require(is_known, "a library needs shader model 6.3 and a validator version (!dx.valver) of at least 1.3")
}

fn check_globals(module: &Module, info: &ShaderInfo, types: &mut TypeRules, findings: &mut Findings) {
    let resources = info.resources.all().iter().filter(|_| info.target.stage == Stage::Library);
    let symbols: FxHashSet<_> = resources.filter_map(|resource| resource.symbol).collect();
    for global in module.globals().filter(|&global| module.is_referenced(global) && !symbols.contains(&global)) {
        let (ty, span, space) = (module[global].value_type, module.span_of(global), module.address_space(global));
        let is_static = module[global].symbol.linkage == Linkage::Internal && space == 0;
        findings.note(
            span,
            require(is_static || space == GROUP_SHARED, "a global in DXIL must be internal or group-shared"),
        );
        findings.note(span, types.in_memory(module, ty));
    }
}
