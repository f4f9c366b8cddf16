//! Sparse conditional constant propagation: finds constants and unreachable blocks together.

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{BlockId, FuncId, InstId, Module, Op, SideTable, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::Context;
use crate::shared::edges::{replace_with_jump, taken_target};
use crate::shared::simplify::simplify_with;

/// What is known of a value. It only ever moves down this list.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Fact {
    #[default]
    Unseen,
    Constant(Value),
    Varying,
}

#[derive(Default)]
struct Solver {
    facts: SideTable<InstId, Fact>,
    is_reached: SideTable<BlockId, bool>,
    edges: FxHashSet<(BlockId, BlockId)>,
    blocks: Vec<BlockId>,
    changed: Vec<InstId>,
    /// Whether the walk of its block has come to an instruction.
    is_visited: SideTable<InstId, bool>,
}

pub(crate) fn propagate(module: &mut Module, context: &mut Context, functions: impl IntoIterator<Item = FuncId>) {
    let mut solver = Solver::default();
    for function in functions {
        solver.solve(module, function);
        for inst in module.function_insts(function).collect::<Vec<_>>() {
            if let Fact::Constant(value) = solver.facts[inst] {
                context.replace(module, "the value is the same on every path that can run", inst, value);
            } else if module[inst].op.is_terminator()
                && module.operand_count(inst) > 1
                && let Some(target) = taken_target(module, inst, module.operand(inst, 0))
            {
                context.fired("a branch on a constant goes one way", inst, None);
                replace_with_jump(module, inst, target);
            }
        }
        erase_unreachable_blocks(module, function);
    }
}

impl Solver {
    fn solve(&mut self, module: &mut Module, function: FuncId) {
        self.blocks.extend(module.entry_block(function));
        while let Some(block) = self.blocks.pop() {
            let mut next = module.first_inst(block);
            while let Some(inst) = next {
                self.is_visited[inst] = true;
                self.visit(module, inst);
                next = module.next_inst(inst);
            }
            while let Some(inst) = self.changed.pop() {
                self.visit(module, inst);
            }
        }
    }

    fn fact(&self, value: Value) -> Fact {
        match value {
            Value::Inst(inst) => self.facts[inst],
            _ if value.is_constant() => Fact::Constant(value),
            _ => Fact::Varying,
        }
    }

    fn visit(&mut self, module: &mut Module, inst: InstId) {
        let (old, Some(block)) = (self.facts[inst], module[inst].block) else { return };
        let new = match module[inst].op {
            op if op.is_terminator() => return self.follow(module, block, inst),
            _ if old == Fact::Varying || module[inst].ty == TypeId::VOID => return,
            Op::Phi => {
                let taken = module.incoming(inst).filter(|&(_, from)| self.edges.contains(&(from, block)));
                taken.fold(old, |fact, (value, _)| meet(module, fact, self.fact(value)))
            }
            _ => match (old, self.evaluate(module, inst)) {
                (Fact::Unseen, new) => new,
                (_, new) => {
                    if new == old {
                        old
                    } else {
                        Fact::Varying
                    }
                }
            },
        };
        if new != old {
            self.facts[inst] = new;
            self.changed.extend(module.users(inst).filter(|&user| self.is_visited[user]));
        }
    }

    fn evaluate(&self, module: &mut Module, inst: InstId) -> Fact {
        let mut operands = module.operand_list(inst);
        for operand in &mut operands {
            if let Fact::Constant(constant) = self.fact(*operand) {
                *operand = constant;
            }
        }
        match simplify_with(module, inst, &operands) {
            Some((value, _)) if value.is_constant() => Fact::Constant(value),
            _ => Fact::Varying,
        }
    }

    fn follow(&mut self, module: &Module, block: BlockId, branch: InstId) {
        let only = match module.operands(branch).next().map(|condition| self.fact(condition)) {
            Some(Fact::Constant(condition)) => taken_target(module, branch, condition),
            _ => None,
        };
        for target in module.successors(block).filter(|&target| only.is_none_or(|only| only == target)) {
            if !self.edges.insert((block, target)) {
                continue;
            }
            if std::mem::replace(&mut self.is_reached[target], true) {
                self.changed.extend(module.phis(target).filter(|&phi| self.is_visited[phi]));
            } else {
                self.blocks.push(target);
            }
        }
    }
}

fn meet(module: &Module, first: Fact, second: Fact) -> Fact {
    match (first, second) {
        (Fact::Unseen, other) | (other, Fact::Unseen) => other,
        (Fact::Constant(a), Fact::Constant(b)) if a == b || module.is_undefined(b) => first,
        (Fact::Constant(a), Fact::Constant(_)) if module.is_undefined(a) => second,
        _ => Fact::Varying,
    }
}
