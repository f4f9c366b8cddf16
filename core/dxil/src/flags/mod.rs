//! Shader flags: what a shader needs from a device, computed as Microsoft's validator computes it.

mod instructions;
mod table;

use dixel_ir::{AttrKind, Diagnostic, FuncId, Module};
use rustc_hash::FxHashMap;

use self::instructions::Scanner;
pub use self::table::{FLAGS, FeatureFlags, FlagInfo, ShaderFlags};
use crate::{ModuleOption, RangeSize, Resource, ResourceClass, ShaderInfo, Stage, Version};

/// The UAV slots that every device has.
const FEW_UAVS: usize = 8;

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
        shared.set(ShaderFlags::DISABLE_OPTIMIZATIONS, is_unoptimized(module, info, diagnostics));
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
        flags.pass_to_callers(module);
        flags
    }

    /// A function is visited again only when it gains a flag, so this ends even if calls are recursive.
    fn pass_to_callers(&mut self, module: &Module) {
        let mut pending = module.definitions();
        while let Some(callee) = pending.pop() {
            let flags = self.of(callee);
            for caller in module.calls_of(callee).into_iter().filter_map(|call| module.function_of(call)) {
                let known = self.by_function.entry(caller).or_default();
                if !known.contains(flags) {
                    *known |= flags;
                    pending.push(caller);
                }
            }
        }
    }
}

/// Whether `half` and `i16` take two bytes in buffers, which `-enable-16bit-types` asks for.
pub fn has_native_16_bit_types(module: &Module, shader_model: Version) -> bool {
    shader_model >= Version::new(6, 2) && ModuleOption::Native16BitTypes.is_set(module)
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
