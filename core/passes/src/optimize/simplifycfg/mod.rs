//! `simplifycfg`.

mod blocks;
mod selects;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{BlockId, Diagnostic, FuncId, InstId, Module, Op};
use rustc_hash::FxHashSet;

use crate::shared::behaviour::effects;
use crate::{Context, declare_pass};

declare_pass! {
    /// Tidies the control-flow graph: decides constant branches, joins blocks, and skips empty ones.
    ///
    /// A branch around a few harmless instructions becomes a `select`, since lanes that disagree would run both sides
    /// anyway. `[flatten]` lifts the limit on their number, and `[branch]` keeps the branch. So does the parameter
    /// `no-speculate-blocks`. A loop keeps its one way back.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @magnitude(i32 %x) {
    /// entry:
    ///   %negative = icmp slt i32 %x, 0
    ///   br i1 %negative, label %negate, label %done
    /// negate:
    ///   %negated = sub i32 0, %x
    ///   br label %done
    /// done:
    ///   %result = phi i32 [ %negated, %negate ], [ %x, %entry ]
    ///   ret i32 %result
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %negated = sub i32 0, %x
    ///   %result = select i1 %negative, i32 %negated, i32 %x
    ///   ret i32 %result
    /// ```
    pub static PASS = ("simplifycfg", "Simplify the CFG", run).taking(&["no-speculate-blocks"]);
}

const ROUNDS: usize = 8;
/// A longer block is joined to its predecessor only when going forwards, which moves each instruction once.
const SHORT_BLOCK: usize = 64;

struct Graph<'a> {
    module: &'a mut Module,
    context: &'a mut Context,
    /// The blocks that an edge goes back to.
    headers: FxHashSet<BlockId>,
}

/// Whether so many edges meet in the block that editing its phis an edge at a time would be slow.
fn is_crowded(module: &Module, block: BlockId) -> bool {
    module.phis(block).next().is_some_and(|phi| module.operand_count(phi) > 128)
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let speculates = !context.has_parameter("no-speculate-blocks");
    for function in module.definitions() {
        // Where lanes work together, it matters in which block they meet again.
        let is_convergent = |inst: InstId| {
            matches!(module[inst].op, Op::Call(_)) && effects(module, inst).contains(Effects::CONVERGENT)
        };
        let threads = speculates && !module.function_insts(function).any(is_convergent);
        let mut graph = Graph { module, context, headers: FxHashSet::default() };
        let remarks = graph.context.remarks.len();
        for _ in 0..ROUNDS {
            let revision = graph.module.revision();
            graph.context.remarks.truncate(remarks);
            graph.round(function, speculates, threads);
            if graph.module.revision() == revision {
                break;
            }
        }
        erase_unreachable_blocks(module, function);
    }
    Ok(())
}

impl Graph<'_> {
    fn round(&mut self, function: FuncId, speculates: bool, threads: bool) {
        for block in self.module.blocks(function).collect::<Vec<_>>() {
            self.decide_branch(block);
        }
        erase_unreachable_blocks(self.module, function);
        let order = reverse_post_order(self.module, function);
        let mut seen = FxHashSet::default();
        self.headers.clear();
        for &block in &order {
            seen.insert(block);
            self.headers.extend(self.module.successors(block).filter(|successor| seen.contains(successor)));
        }
        for &block in &order {
            while !self.module.is_erased(block) && self.join_successor(block, usize::MAX).is_some() {}
        }
        for &block in order.iter().rev() {
            if self.module.is_erased(block) {
                continue;
            }
            if speculates && self.flatten(block).is_some() {
                self.join_successor(block, SHORT_BLOCK);
            }
            if speculates {
                self.join_conditions(block);
            }
            if threads {
                self.thread(block);
            }
        }
        for &block in order.iter().rev() {
            if !self.module.is_erased(block) {
                self.skip_empty_predecessors(block);
            }
        }
    }
}
