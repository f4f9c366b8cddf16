//! Finding and erasing instructions whose only effect is a result that nothing uses, and blocks that nothing reaches.

use rustc_hash::FxHashSet;

use super::cfg::reverse_post_order;
use super::effects::Effects;
use crate::{BlockId, FuncId, InstId, Module};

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

/// Erases the blocks that no path from the entry reaches, and their entries in phis.
pub fn erase_unreachable_blocks(module: &mut Module, function: FuncId) {
    if module.reachable_blocks(function).len() == module.blocks(function).count() {
        return;
    }
    let order = reverse_post_order(module, function);
    let reachable: FxHashSet<BlockId> = order.iter().copied().collect();
    for &block in &order {
        module.retain_incoming(block, &|from| reachable.contains(&from));
    }
    for block in module.blocks(function).filter(|block| !reachable.contains(block)).collect::<Vec<_>>() {
        module.erase_block(block);
    }
}
