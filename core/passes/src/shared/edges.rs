//! Edits of the control-flow graph that keep phis and hints right.

use dixel_ir::{BlockId, Builder, InstId, Module, Op, TypeId, Use, Value};

use super::hints::copy_loop_hint;

/// The operands of a conditional `br`.
pub(crate) fn as_conditional(module: &Module, inst: InstId) -> Option<(Value, [BlockId; 2])> {
    if module[inst].op != Op::Br || module.operand_count(inst) != 3 {
        return None;
    }
    Some((module.operand(inst, 0), [module.operand(inst, 1).as_block()?, module.operand(inst, 2).as_block()?]))
}

/// The target of a block that ends in an unconditional `br`.
pub(crate) fn jump_target(module: &Module, block: BlockId) -> Option<BlockId> {
    let last = module.last_inst(block).filter(|&last| module[last].op == Op::Br)?;
    module.operand(last, 0).as_block()
}

/// The block that the only edge into this one comes from.
pub(crate) fn only_predecessor(module: &Module, block: BlockId) -> Option<BlockId> {
    module[module.only_user(block)?].block
}

/// Where a `br` or `switch` goes when its condition is `condition`, if that is a constant.
pub(crate) fn taken_target(module: &Module, branch: InstId, condition: Value) -> Option<BlockId> {
    let is_known = module.as_bits(condition).is_some() || module.is_undefined(condition);
    let place = match module[branch].op {
        _ if !is_known => return None,
        // An undefined condition counts as false, which is the way out of most loops.
        Op::Br => 2 - usize::from(module.as_bits(condition) == Some(1)),
        Op::Switch => {
            let mut cases = (2..module.operand_count(branch)).step_by(2);
            cases.find(|&case| module.operand(branch, case) == condition).map_or(1, |case| case + 1)
        }
        _ => return None,
    };
    module.operand(branch, place).as_block()
}

pub(crate) fn incoming_from(module: &Module, phi: InstId, from: BlockId) -> Option<Value> {
    module.incoming_place(phi, from).map(|place| module.operand(phi, 2 * place))
}

/// Removes one edge's entry from each phi of `block`.
pub(crate) fn remove_incoming(module: &mut Module, block: BlockId, from: BlockId) {
    for phi in module.phis(block).collect::<Vec<_>>() {
        let Some(place) = module.incoming_place(phi, from) else { continue };
        let last = module.operand_count(phi) - 2;
        for part in 0..2 {
            module.set_operand(phi, 2 * place + part, module.operand(phi, last + part));
        }
        module.truncate_operands(phi, last);
    }
}

/// Replaces a terminator with a jump, and returns that. If the edge is new, `target` must have no phis.
pub(crate) fn replace_with_jump(module: &mut Module, branch: InstId, target: BlockId) -> InstId {
    let mut dropped: Vec<BlockId> = module.operands(branch).filter_map(Value::as_block).collect();
    if let Some(kept) = dropped.iter().position(|&block| block == target) {
        dropped.swap_remove(kept);
    }
    if let Some(from) = module[branch].block {
        dropped.into_iter().for_each(|block| remove_incoming(module, block, from));
    }
    let jump = Builder::before(module, branch).insert(Op::Br, TypeId::VOID, &[target.into()]);
    copy_loop_hint(module, branch, jump);
    module.erase(branch);
    jump
}

/// The one value of a phi's entries, those that are the phi itself aside.
pub(crate) fn only_incoming(module: &Module, phi: InstId) -> Option<Value> {
    let mut values = module.incoming(phi).map(|(value, _)| value).filter(|&value| value != phi.into());
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// The block in which a use reads its value: for a phi, the block that the value comes from.
pub(crate) fn block_of_use(module: &Module, used: Use) -> Option<BlockId> {
    if module[used.user].op == Op::Phi {
        module.operand(used.user, used.index + 1).as_block()
    } else {
        module[used.user].block
    }
}

/// The instruction in front of which an operand must be ready.
pub(crate) fn place_of_use(module: &Module, used: Use) -> InstId {
    let from = block_of_use(module, used).filter(|_| module[used.user].op == Op::Phi);
    from.and_then(|from| module.terminator(from)).unwrap_or(used.user)
}
