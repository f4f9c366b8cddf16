//! What an instruction may do besides giving its result.

use crate::{AttrKind, AttrListId, Flags, InstId, Intrinsic, Module, Op};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Effects: u8 {
        const READS = 1;
        const WRITES = 1 << 1;
        /// It may not come back, or it goes on somewhere else.
        const LEAVES = 1 << 2;
        /// It depends on which lanes reach it, so it may neither gain nor lose a control dependence.
        const CONVERGENT = 1 << 3;
    }
}

impl Effects {
    pub const MEMORY: Self = Self::READS.union(Self::WRITES);

    pub fn of(module: &Module, inst: InstId) -> Self {
        match module[inst].op {
            Op::Load { atomic: None, .. } if !module[inst].flags.contains(Flags::VOLATILE) => Self::READS,
            Op::Store { atomic: None, .. } if !module[inst].flags.contains(Flags::VOLATILE) => Self::WRITES,
            Op::Load { .. }
            | Op::Store { .. }
            | Op::Fence(_)
            | Op::CmpXchg { .. }
            | Op::AtomicRmw { .. }
            | Op::VaArg
            | Op::DebugRecord(_) => Self::MEMORY,
            Op::Call(call) => {
                let declared = module.callee(inst).map_or(AttrListId::EMPTY, |callee| module[callee].attributes);
                let lists = [declared, module[call].attributes];
                let has = |kind| lists.iter().any(|&list| module.attributes.has(list, kind));
                let mut effects = Self::on_memory(module, lists[0]) & Self::on_memory(module, lists[1]);
                effects.set(Self::LEAVES, !(has(AttrKind::WillReturn) && has(AttrKind::NoUnwind)));
                let needs_neighbours = module.called_intrinsic(inst).is_some_and(needs_neighbours);
                effects.set(Self::CONVERGENT, needs_neighbours || has(AttrKind::Convergent));
                effects
            }
            op if op.is_terminator() => Self::LEAVES,
            _ => Self::empty(),
        }
    }

    /// What a function with these attributes may do to memory.
    pub fn on_memory(module: &Module, attributes: AttrListId) -> Self {
        let Some(locations) = module.attributes.memory(attributes) else { return Self::MEMORY };
        let access = |location: &[u8]| match location.rsplit(|&byte| byte == b' ').next() {
            Some(b"none") => Self::empty(),
            Some(b"read") => Self::READS,
            Some(b"write") => Self::WRITES,
            _ => Self::MEMORY,
        };
        locations.as_bytes().split(|&byte| byte == b',').map(access).collect()
    }
}

/// The intrinsics that are convergent, though LLVM does not declare them so.
fn needs_neighbours(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        DxDdxCoarse
            | DxDdxFine
            | DxDdyCoarse
            | DxDdyFine
            | DxGroupMemoryBarrierWithGroupSync
            | DxResourceSample
            | DxResourceSampleClamp
            | DxResourceSamplebias
            | DxResourceSamplebiasClamp
            | DxResourceSamplecmp
            | DxResourceSamplecmpClamp
            | DxResourceCalculateLod
            | DxResourceCalculateLodUnclamped
    )
}
