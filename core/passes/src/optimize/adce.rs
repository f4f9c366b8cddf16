//! `adce`.

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::analysis::dominators::Frontiers;
use dixel_ir::analysis::post_dominators::PostDominators;
use dixel_ir::{BlockId, Diagnostic, FuncId, InstId, Module, Op, SideTable, Value};

use crate::shared::behaviour::{is_removable, is_wave_operation};
use crate::shared::edges::{jump_target, replace_with_jump};
use crate::{Context, declare_pass};

declare_pass! {
    /// Assumes that everything is dead, and keeps only what an effect depends on.
    ///
    /// Unlike `dce`, it erases values that only feed each other round a loop, and whole branches and loops that
    /// decide nothing. A resource whose accesses all go is no longer part of the shader, and takes no register.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @unused_count(i32 %n) {
    /// entry:
    ///   br label %loop
    /// loop:
    ///   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    ///   %next = add i32 %i, 1
    ///   %again = icmp ult i32 %next, %n
    ///   br i1 %again, label %loop, label %done
    /// done:
    ///   ret i32 %n
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// loop:
    ///   br label %done
    /// ```
    pub static PASS = ("adce", "Aggressive Dead Code Elimination", run);
}

#[derive(Default)]
struct Liveness {
    insts: SideTable<InstId, bool>,
    blocks: SideTable<BlockId, bool>,
    /// The blocks that a live branch leads to, in a function with wave operations.
    targets: SideTable<BlockId, bool>,
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut live = Liveness::default();
    for function in module.definitions() {
        erase_unreachable_blocks(module, function);
        let post_dominators = PostDominators::new(module, function);
        let leads_out = module.blocks(function).all(|block| post_dominators.leads_out(block));
        let deciders = leads_out.then(|| post_dominators.deciders(module));
        let insts: Vec<InstId> = module.function_insts(function).collect();
        live.mark(module, &insts, deciders.as_ref());
        let (branches, values): (Vec<InstId>, Vec<InstId>) =
            insts.into_iter().filter(|&inst| !live.insts[inst]).partition(|&inst| module[inst].op.is_terminator());
        values.iter().for_each(|&inst| module.truncate_operands(inst, 0));
        values.into_iter().for_each(|inst| context.erase(module, "no effect depends on it", inst));
        skip_branches(module, context, function, &branches, &post_dominators);
    }
    Ok(())
}

fn skip_branches(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    dead: &[InstId],
    after: &PostDominators,
) {
    let revision = module.revision();
    for &branch in dead {
        let block = module[branch].block.filter(|&block| jump_target(module, block).is_none());
        if let Some(meeting) = block.and_then(|block| after.chain(block).nth(1)) {
            context.fired("no effect depends on the branch", branch, None);
            replace_with_jump(module, branch, meeting);
        }
    }
    if module.revision() != revision {
        erase_unreachable_blocks(module, function);
    }
}

impl Liveness {
    /// Without `deciders` there is a loop with no way out, and every branch stays.
    fn mark(&mut self, module: &Module, insts: &[InstId], deciders: Option<&Frontiers>) {
        let is_root = |&inst: &InstId| match module[inst].op {
            Op::Br | Op::Switch => deciders.is_none(),
            _ => !is_removable(module, inst),
        };
        let mut pending: Vec<InstId> = insts.iter().copied().filter(is_root).collect();
        let has_waves = insts.iter().any(|&inst| is_wave_operation(module, inst));
        while let Some(inst) = pending.pop() {
            if std::mem::replace(&mut self.insts[inst], true) {
                continue;
            }
            // A wave operation sees which iteration it is in, so every other way round a live loop matters too.
            if has_waves && module[inst].op.is_terminator() && module.operand_count(inst) > 1 {
                let targets = module.operands(inst).filter_map(Value::as_block);
                let new = targets.filter(|&target| !std::mem::replace(&mut self.targets[target], true));
                pending.extend(new.flat_map(|target| module.users(target)));
            }
            let is_phi = module[inst].op == Op::Phi;
            pending.extend(module.operands(inst).filter_map(|operand| match operand {
                Value::Block(from) if is_phi => module.terminator(from),
                _ => operand.as_inst().filter(|&operand| !self.insts[operand]),
            }));
            if let (Some(block), Some(deciders)) = (module[inst].block, deciders)
                && !std::mem::replace(&mut self.blocks[block], true)
            {
                pending.extend(deciders.of(block).iter().filter_map(|&from| module.terminator(from)));
            }
        }
    }
}
