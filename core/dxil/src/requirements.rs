//! What each function of a library needs of the shader that it is linked into.

use dixel_ir::{FuncId, InstId, Module, TypeId};
use rustc_hash::FxHashMap;

use crate::flags::{ModuleFlags, barrier_needs_group};
use crate::ops::DxilOp::{self, *};
use crate::{Entry, ShaderFlags, ShaderInfo, Stage};

/// Work graphs are a stage to validators from 1.8, though not to Dixel.
const NODE: u32 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirements {
    pub flags: ShaderFlags,
    /// The N of the first shader model, 6.N.
    pub minor: u32,
    /// Bit N stands for the stage numbered N.
    pub stages: u32,
}

fn mask(stages: impl IntoIterator<Item = Stage>) -> u32 {
    stages.into_iter().map(|stage| 1 << stage.number()).sum()
}

impl Requirements {
    const NONE: Self = Self { flags: ShaderFlags::empty(), minor: 0, stages: u32::MAX };

    /// Those of each definition of a lowered library, as its validator works them out.
    pub fn of_library(module: &Module, info: &ShaderInfo) -> FxHashMap<FuncId, Self> {
        let flags = ModuleFlags::of_lowered(module, info);
        let own = |function| {
            let calls = module.function_insts(function).filter_map(|inst| Self::of_call(module, info, inst));
            (function, calls.fold(Self { flags: flags.of(function), ..Self::NONE }, Self::and))
        };
        let mut all: FxHashMap<FuncId, Self> = module.definitions().into_iter().map(own).collect();
        if info.validator_at_least(8) {
            crate::flags::pass_to_callers(module, &mut all, Self::and);
        }
        let entries: FxHashMap<FuncId, &Entry> = info.entries.iter().map(|entry| (entry.function, entry)).collect();
        all.iter_mut().for_each(|(function, needs)| needs.complete(info, entries.get(function).copied()));
        all
    }

    fn and(self, other: Self) -> Self {
        Self { flags: self.flags | other.flags, minor: self.minor.max(other.minor), stages: self.stages & other.stages }
    }

    fn of_call(module: &Module, info: &ShaderInfo, call: InstId) -> Option<Self> {
        let op =
            DxilOp::called_by(module, call).filter(|op| module.operand_count(call) == op.param_types().len() + 2)?;
        let minor = match op {
            AnnotateHandle | CreateHandleFromBinding if info.validator_at_least(6) && !info.validator_at_least(8) => 6,
            AtomicBinOp | AtomicCompareExchange if module[call].ty == TypeId::I64 => 6,
            // The linker has older forms for these.
            BarrierByMemoryType if has_older_form(module, call) => 0,
            RawBufferLoad
            | RawBufferStore
            | CreateHandleForLib
            | AnnotateHandle
            | CreateHandleFromBinding
            | QuadVote => 0,
            _ => op.min_minor_version(),
        };
        let groups = mask([Stage::Compute, Stage::Mesh, Stage::Amplification]);
        let limit = match op {
            _ if op.takes_derivatives() && !info.validator_at_least(8) => !groups,
            _ if info.validator_at_least(5) && barrier_needs_group(module, call, op) => {
                groups | NODE | mask([Stage::Library])
            }
            _ => u32::MAX,
        };
        Some(Self { minor, stages: u32::from(op.stage_mask()) & limit, ..Self::NONE })
    }

    fn complete(&mut self, info: &ShaderInfo, entry: Option<&Entry>) {
        self.stages &= match entry {
            Some(entry) if entry.stage != Stage::Library => mask([entry.stage]),
            _ if info.validator_at_least(8) => 2 * NODE - 1,
            _ if info.validator_at_least(5) => NODE - 1,
            _ => mask([Stage::Mesh]) - 1,
        };
        let native_16_bits = ShaderFlags::LOW_PRECISION_PRESENT | ShaderFlags::NATIVE_LOW_PRECISION_MODE;
        let mut minors = vec![
            (self.flags.contains(native_16_bits), 2),
            (self.flags.intersects(ShaderFlags::VIEW_ID | ShaderFlags::BARYCENTRICS), 1),
        ];
        if info.validator_at_least(8) {
            minors.extend(FLAG_MODELS.map(|(flags, minor)| (self.flags.intersects(flags), minor)));
            if let Some(Entry { stage, wave_size, .. }) = entry {
                let derives = stage.has_thread_groups() && self.flags.contains(ShaderFlags::USES_DERIVATIVES);
                self.flags.set(ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, derives && *stage != Stage::Compute);
                minors.extend([(derives || wave_size.is_some(), 6), (wave_size.is_some_and(|size| size.max != 0), 8)]);
                minors.push((true, stage.first_shader_model().minor));
            }
        }
        self.minor =
            minors.into_iter().filter(|&(applies, _)| applies).map(|(_, minor)| minor).fold(self.minor, u32::max);
    }
}

/// Whether a `BarrierByMemoryType` does something, and only what a `Barrier` can.
fn has_older_form(module: &Module, call: InstId) -> bool {
    const UAVS: u32 = 1;
    const GROUP_MEMORY: u32 = 2;
    const ALL_MEMORY: u32 = 0xf;
    const SYNC: u32 = 1;
    const SCOPES: u32 = 6;
    let [memory, semantics] = [1, 2].map(|index| module.as_u32(module.operand(call, index)).unwrap_or(0));
    let is_old = (memory == ALL_MEMORY || memory <= UAVS | GROUP_MEMORY) && semantics <= SYNC | SCOPES;
    is_old && (memory & GROUP_MEMORY != 0 || semantics & SYNC != 0 || memory & UAVS != 0 && semantics & SCOPES != 0)
}

/// Flags, and the shader model that brought them.
const FLAG_MODELS: [(ShaderFlags, u32); 5] = [
    (ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS.union(ShaderFlags::EXTENDED_COMMAND_INFO), 8),
    (ShaderFlags::ADVANCED_TEXTURE_OPS.union(ShaderFlags::WRITEABLE_MSAA_TEXTURES), 7),
    (
        ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE
            .union(ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED)
            .union(ShaderFlags::ATOMIC_INT64_ON_HEAP_RESOURCE)
            .union(ShaderFlags::RESOURCE_HEAP_INDEXING)
            .union(ShaderFlags::SAMPLER_HEAP_INDEXING),
        6,
    ),
    (ShaderFlags::RAYTRACING_TIER_1_1.union(ShaderFlags::SAMPLER_FEEDBACK), 5),
    (ShaderFlags::SHADING_RATE, 4),
];
