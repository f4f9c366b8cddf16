//! Finding and erasing instructions whose only effect is a result that nothing uses.

use crate::{AttrKind, AttrListId, Flags, InstId, Module, Op};

/// Whether erasing the instruction could change what the program does, its result aside.
pub fn has_side_effects(module: &Module, inst: InstId) -> bool {
    match module[inst].op {
        Op::Load { atomic, .. } => atomic.is_some() || module[inst].flags.contains(Flags::VOLATILE),
        Op::Call(call) => {
            let declared = module.callee(inst).map_or(AttrListId::EMPTY, |callee| module[callee].attributes);
            let (attributes, lists) = (&module.attributes, [declared, module[call].attributes]);
            let has = |kind| lists.iter().any(|&list| attributes.has(list, kind));
            let only_reads =
                |&list: &AttrListId| attributes.memory(list).is_some_and(|memory| !memory.contains("write"));
            !(has(AttrKind::WillReturn) && has(AttrKind::NoUnwind) && lists.iter().any(only_reads))
        }
        Op::Store { .. }
        | Op::Fence(_)
        | Op::CmpXchg { .. }
        | Op::AtomicRmw { .. }
        | Op::VaArg
        | Op::DebugRecord(_) => true,
        op => op.is_terminator(),
    }
}

#[inline]
pub fn is_dead(module: &Module, inst: InstId) -> bool {
    !module.has_uses(inst) && !module.is_erased(inst) && !has_side_effects(module, inst)
}

/// Erases those of `candidates` that are dead, last first, and whatever dies with them.
pub fn erase_dead(module: &mut Module, mut candidates: Vec<InstId>) {
    while let Some(inst) = candidates.pop() {
        if is_dead(module, inst) {
            candidates.extend(module.operands(inst).filter_map(|operand| operand.as_inst()));
            module.erase(inst);
        }
    }
}
