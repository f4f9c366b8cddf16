//! Shader flags: what a shader needs from a device, computed as Microsoft's validator computes it.

mod instructions;
mod operations;
mod table;

use dixel_ir::{AttrKind, Diagnostic, FuncId, Module};
use rustc_hash::FxHashMap;

use self::instructions::Scanner;
pub use self::operations::barrier_needs_group;
pub use self::table::{FLAGS, FeatureFlags, FlagInfo, ShaderFlags};
use crate::resource::Handles;
use crate::subobject::Subobject;
use crate::{ModuleOption, RangeSize, Resource, ResourceClass, ShaderInfo, Stage, Version, metadata};

/// The UAV slots that every device has.
const FEW_UAVS: usize = 8;

/// The flags that the code does not decide.
const OPTIONS: ShaderFlags = ShaderFlags::DISABLE_OPTIMIZATIONS
    .union(ShaderFlags::DISABLE_MATH_REFACTORING)
    .union(ShaderFlags::ALL_RESOURCES_BOUND)
    .union(ShaderFlags::NATIVE_LOW_PRECISION_MODE);
const FUNCTION_FLAGS: ShaderFlags = ShaderFlags::USES_DERIVATIVES.union(ShaderFlags::REQUIRES_GROUP);

#[derive(Clone, Default)]
pub struct ModuleFlags {
    /// The flags of all functions together.
    pub combined: ShaderFlags,
    by_function: FxHashMap<FuncId, ShaderFlags>,
}

impl ModuleFlags {
    pub(crate) fn declared(combined: ShaderFlags) -> Self {
        Self { combined, by_function: FxHashMap::default() }
    }

    /// The flags of a definition, with those of the module and of everything that it calls.
    pub fn of(&self, function: FuncId) -> ShaderFlags {
        self.by_function.get(&function).copied().unwrap_or_default()
    }

    pub(crate) fn compute(module: &Module, info: &ShaderInfo, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut shared = resource_flags(info);
        shared.set(
            ShaderFlags::DISABLE_OPTIMIZATIONS,
            is_unoptimized(module, info, diagnostics) || ModuleOption::DisableOptimizations.is_set(module),
        );
        shared.set(ShaderFlags::ALL_RESOURCES_BOUND, ModuleOption::AllResourcesBound.is_set(module));
        shared.set(ShaderFlags::NATIVE_LOW_PRECISION_MODE, has_native_16_bit_types(module, info.target.shader_model));
        let may_alias = info.target.dxil < Version::new(1, 7) || ModuleOption::ResourcesMayAlias.is_set(module);
        let impossible = if may_alias { ShaderFlags::RESOURCES_MAY_NOT_ALIAS } else { ShaderFlags::empty() };

        let scanner = Scanner { module, info };
        let mut flags = Self::default();
        for function in module.definitions() {
            let own = (shared | scanner.function(function)) - impossible;
            flags.combined |= own;
            flags.by_function.insert(function, own);
        }
        pass_to_callers(module, &mut flags.by_function, ShaderFlags::union);
        flags
    }

    /// The flags of lowered code, in which each function has only its own. Options stay as `info` declares them.
    pub fn of_lowered(module: &Module, info: &ShaderInfo) -> Self {
        let (declared, of_resources) = (info.flags.combined, resource_flags(info));
        let of_module = ShaderFlags::MANY_UAVS | ShaderFlags::UAVS_AT_EVERY_STAGE | ShaderFlags::ROVS;
        let mut shared = (declared & OPTIONS) | (of_resources - of_module);
        let needs_tier_1_1 = Subobject::find_all(module).is_ok_and(|all| all.iter().any(Subobject::needs_tier_1_1));
        shared.set(
            ShaderFlags::RAYTRACING_TIER_1_1,
            needs_tier_1_1 && info.validator_at_least(5) && !info.validator_at_least(8),
        );
        let mut impossible = ShaderFlags::RESOURCES_MAY_NOT_ALIAS - declared;
        impossible.set(FUNCTION_FLAGS, !info.validator_at_least(8));

        let scanner = operations::Scanner { module, info, handles: Handles::new(module, &info.resources) };
        let own = |function| (function, shared | scanner.function(function));
        let mut by_function: FxHashMap<FuncId, ShaderFlags> = module.definitions().into_iter().map(own).collect();
        for entry in &info.entries {
            *by_function.entry(entry.function).or_default() |= operations::of_signatures(info, entry);
        }
        let mut combined =
            by_function.values().copied().collect::<ShaderFlags>() | (declared & OPTIONS) | (of_resources & of_module);
        let derives = combined.contains(ShaderFlags::USES_DERIVATIVES);
        let is_mesh = matches!(info.target.stage, Stage::Mesh | Stage::Amplification);
        combined.set(ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, derives && is_mesh);
        let has_raw_buffers = info.resources.all().iter().any(|resource| resource.ty.kind.is_raw_or_structured());
        combined.set(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, has_raw_buffers);
        by_function.values_mut().for_each(|flags| *flags -= impossible);
        Self { combined: combined - impossible - FUNCTION_FLAGS, by_function }
    }
}

/// A function is visited again only when its facts grow, so this ends even if calls are recursive.
pub(crate) fn pass_to_callers<T: Copy + PartialEq>(
    module: &Module,
    facts: &mut FxHashMap<FuncId, T>,
    merge: fn(T, T) -> T,
) {
    let mut pending = module.definitions();
    while let Some(callee) = pending.pop() {
        let Some(&passed) = facts.get(&callee) else { continue };
        for caller in module.calls_of(callee).into_iter().filter_map(|call| module.function_of(call)) {
            if let Some(known) = facts.get_mut(&caller)
                && std::mem::replace(known, merge(*known, passed)) != *known
            {
                pending.push(caller);
            }
        }
    }
}

/// Validator 1.0, which is also assumed for a module that names none, takes every load from a UAV for a typed one.
fn counts_every_uav_load(info: &ShaderInfo) -> bool {
    info.validator.is_none_or(|validator| validator == Version::new(1, 0))
}

/// Whether `half` and `i16` take two bytes in buffers, which `-enable-16bit-types` asks for.
pub fn has_native_16_bit_types(module: &Module, shader_model: Version) -> bool {
    shader_model >= Version::new(6, 2)
        && (ModuleOption::Native16BitTypes.is_set(module)
            || metadata::declared_flags(module).contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE))
}

fn is_unoptimized(module: &Module, info: &ShaderInfo, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let has_optnone = |function: FuncId| module.attributes.has(module[function].attributes, AttrKind::OptimizeNone);
    let unoptimized = info.entries.first().is_some_and(|entry| has_optnone(entry.function));
    for entry in info.entries.iter().filter(|entry| has_optnone(entry.function) != unoptimized) {
        let message = format!("in function {}: Inconsistent optnone attribute", entry.name);
        diagnostics.push(module.error_at(entry.function, message).with_help("give optnone to every entry or to none"));
    }
    unoptimized
}

/// The flags that follow from the resource table alone.
fn resource_flags(info: &ShaderInfo) -> ShaderFlags {
    let uavs = info.resources.of_class(ResourceClass::Uav);
    let slots = |uav: &Resource| match uav.binding.size {
        _ if !info.validator_at_least(6) => 1,
        RangeSize::Bounded(size) if size <= FEW_UAVS as u32 => size as usize,
        _ => FEW_UAVS + 1,
    };
    let stage_may_lack_uavs = match info.target.stage {
        Stage::Compute | Stage::Pixel => false,
        Stage::Vertex | Stage::Geometry | Stage::Hull | Stage::Domain => true,
        _ => !info.validator_at_least(8),
    };
    let mut flags = ShaderFlags::empty();
    flags.set(ShaderFlags::MANY_UAVS, uavs.iter().map(slots).sum::<usize>() > FEW_UAVS);
    flags.set(ShaderFlags::UAVS_AT_EVERY_STAGE, stage_may_lack_uavs && !uavs.is_empty());
    flags.set(ShaderFlags::ROVS, uavs.iter().any(|uav| uav.ty.is_rov));
    // From validator 1.8, these two belong to the functions that use the resource.
    if !info.validator_at_least(8) {
        flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, !uavs.is_empty());
        flags.set(ShaderFlags::WRITEABLE_MSAA_TEXTURES, uavs.iter().any(|uav| uav.ty.kind.is_multisampled()));
    }
    flags
}
