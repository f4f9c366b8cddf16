//! The blocks before a `break` or `return`. They are in the loop's source but not in the loop, as they never go round.

use dixel_ir::analysis::address::Address;
use dixel_ir::analysis::loops::{Loop, Loops};
use dixel_ir::{BlockId, InstId, Module, Op};
use rustc_hash::FxHashSet;

use crate::shared::behaviour::is_handle;
use crate::shared::handle_stores::is_local;
use crate::shared::offsets::has_variable_offset;

const MOST_BLOCKS: usize = 16;

/// The loop, with those of its tails that need the counter to be a constant.
pub(super) fn with_tails(module: &Module, loops: &Loops, index: usize) -> Loop {
    let the_loop = loops.whole(index);
    let exits = the_loop.blocks.iter().flat_map(|&block| module.successors(block));
    let tails = exits.filter(|&exit| !loops.contains(index, exit) && module.only_user(exit).is_some()).map(|exit| {
        // A later loop is unrolled on its own.
        tail(module, exit, &|block| loops.of(block).is_none_or(|around| loops.contains(around, the_loop.header)))
    });
    let is_wanted = |tail: &Vec<BlockId>| {
        tail.iter().flat_map(|&block| module.block_insts(block)).any(|inst| needs_constants(module, inst))
    };
    let blocks = the_loop.blocks.iter().copied().chain(tails.filter(is_wanted).flatten()).collect();
    Loop { blocks, ..the_loop }
}

/// Blocks that only `exit` leads to, each after its predecessors.
fn tail(module: &Module, exit: BlockId, may_join: &dyn Fn(BlockId) -> bool) -> Vec<BlockId> {
    let mut blocks = Vec::from_iter(may_join(exit).then_some(exit));
    let (mut taken, mut place) = (FxHashSet::from_iter([exit]), 0);
    while let Some(&block) = blocks.get(place).filter(|_| blocks.len() < MOST_BLOCKS) {
        for next in module.successors(block).filter(|&next| may_join(next)) {
            if module.predecessors(next).all(|from| taken.contains(&from)) && taken.insert(next) {
                blocks.push(next);
            }
        }
        place += 1;
    }
    blocks
}

fn needs_constants(module: &Module, inst: InstId) -> bool {
    let picks_resource = matches!(module[inst].op, Op::Load { .. }) && is_handle(module, inst.into()) && {
        let address = Address::of(module, module.operand(inst, 0));
        is_local(module, address.root) && !address.terms.is_empty()
    };
    picks_resource || has_variable_offset(module, inst)
}
