//! Finding and erasing instructions whose only effect is a result that nothing uses.

use super::effects::Effects;
use crate::{InstId, Module};

/// Whether erasing the instruction could change what the program does, its result aside.
pub fn has_side_effects(module: &Module, inst: InstId) -> bool {
    Effects::of(module, inst).intersects(Effects::WRITES | Effects::LEAVES)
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
