//! Value numbering: finds instructions that compute what an earlier one has computed.

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{BlockId, FuncId, InstId, IntPredicate, Module, Op, Position, TypeId, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::behaviour::{effects, is_break_test, is_handle, is_speculatable, is_wave_operation};
use super::edges::{as_conditional, only_predecessor};
use super::hints::{BranchHint, branch_hint, is_precise, mark_precise};
use super::memory_states::{MemoryStates, Read};
use super::simplify::simplify;
use crate::Context;

/// How many equal instructions in other branches are passed over in the search for one that dominates.
const MOST_RIVALS: usize = 8;

#[derive(PartialEq, Eq, Hash)]
struct Expression {
    op: Op,
    ty: TypeId,
    operands: SmallVec<[Value; 4]>,
    /// The state of the memory that it reads.
    memory: [u32; 2],
}

struct Numbering<'a> {
    dominators: &'a Dominators,
    is_global: bool,
    memory: MemoryStates,
    /// The entries are large, so they lie in order of arrival and only their numbers are scattered.
    known: IndexMap<Expression, SmallVec<[InstId; 2]>, FxBuildHasher>,
    /// For each value, the sides of branches on which it is a constant.
    decided: FxHashMap<Value, SmallVec<[(BlockId, Value); 2]>>,
}

/// If `is_global`, it also follows memory through the places where paths meet, learns from branches, and moves
/// work that several branches repeat to before them.
pub(crate) fn remove_redundancy(module: &mut Module, context: &mut Context, function: FuncId, is_global: bool) {
    erase_unreachable_blocks(module, function);
    let dominators = &*module.dominators(function);
    let memory = MemoryStates::new(module, function, is_global.then_some(dominators));
    let known = IndexMap::with_capacity_and_hasher(module.function_insts(function).count(), FxBuildHasher);
    let mut numbering = Numbering { dominators, is_global, memory, known, decided: FxHashMap::default() };
    for (block, depth) in dominators.walk(module) {
        numbering.memory.enter(module, block, depth);
        numbering.learn_from_edge(module, block);
        let mut next = module.first_inst(block);
        while let Some(inst) = next {
            next = module.next_inst(inst);
            numbering.use_decided_values(module, context, inst, block);
            if let Some((value, rule)) =
                simplify(module, inst).or_else(|| numbering.visit(module, context, inst, block))
            {
                context.replace(module, rule, inst, value);
            }
        }
    }
}

/// Whether an instruction takes an index, or computes one. The validator refuses a constant index past the end of an
/// input, a constant buffer or an array of resources, even where it is never reached.
fn may_be_index(module: &Module, inst: InstId) -> bool {
    const MOST_LOOKED_AT: usize = 16;
    let mut reached = vec![inst];
    for next in 0..MOST_LOOKED_AT {
        let Some(&current) = reached.get(next) else { return false };
        match module[current].op {
            Op::Call(_) if current == inst || module[current].ty != TypeId::VOID => return true,
            Op::Binary(op) if op.is_float() => {}
            Op::Binary(_) | Op::Cast(_) | Op::Select => reached.extend(module.users(current).take(MOST_LOOKED_AT)),
            _ => {}
        }
    }
    true
}

impl Numbering<'_> {
    fn learn_from_edge(&mut self, module: &mut Module, block: BlockId) -> Option<()> {
        let branch = module.only_user(block).filter(|_| self.is_global)?;
        let (condition, [if_true, _]) =
            as_conditional(module, branch).filter(|&(test, _)| !is_break_test(module, test))?;
        self.decided.entry(condition).or_default().push((block, module.const_bool(block == if_true)));
        let equality = Op::ICmp(if block == if_true { IntPredicate::Eq } else { IntPredicate::Ne });
        let test = condition.as_inst().filter(|&test| module[test].op == equality)?;
        let constant = Some(module.operand(test, 1)).filter(|&constant| module.as_bits(constant).is_some())?;
        self.decided.entry(module.operand(test, 0)).or_default().push((block, constant));
        Some(())
    }

    fn use_decided_values(&self, module: &mut Module, context: &mut Context, inst: InstId, block: BlockId) {
        if self.decided.is_empty() || module[inst].op == Op::Phi {
            return;
        }
        for place in 0..module.operand_count(inst) {
            let sides = self.decided.get(&module.operand(inst, place)).into_iter().flatten();
            let mut sides = sides.rev().take(MOST_RIVALS);

            if let Some(&(_, constant)) = sides.find(|&&(side, _)| self.dominators.dominates(side, block))
                && (module.is_zero(constant) || !may_be_index(module, inst))
            {
                module.set_operand(inst, place, constant);
                context.fired("an earlier branch has decided the value", inst, None);
            }
        }
    }

    fn visit(
        &mut self,
        module: &mut Module,
        context: &mut Context,
        inst: InstId,
        block: BlockId,
    ) -> Option<(Value, &'static str)> {
        let effects = effects(module, inst);
        if effects.intersects(Effects::WRITES | Effects::LEAVES) {
            self.memory.write(module, inst, effects);
            return None;
        }
        let memory = match effects.contains(Effects::READS).then(|| self.memory.read(module, inst)) {
            Some(Read::Stored(value)) => return Some((value, "a load gives the value that was last stored")),
            Some(Read::State(state)) => state,
            None => [0; 2],
        };
        let mut expression = expression(module, inst, memory)?;
        // Other lanes may take part in a wave operation elsewhere.
        if module[inst].op == Op::Phi || effects.contains(Effects::CONVERGENT) && is_wave_operation(module, inst) {
            expression.operands.push(block.into());
        }
        let rivals = self.known.entry(expression).or_default();
        let dominates = |rival: &&InstId| {
            module[**rival].block.is_some_and(|home| home == block || self.dominators.dominates(home, block))
        };
        let (leader, rule) = match (rivals.iter().rev().take(MOST_RIVALS).find(dominates), rivals.last()) {
            (Some(&leader), _) => (leader, "the same value was computed before"),
            (None, Some(&rival))
                if self.is_global && effects.is_empty() && hoist(module, self.dominators, rival, block).is_some() =>
            {
                context.fired("what several branches compute is computed before them", rival, None);
                (rival, "what several branches compute is computed before them")
            }
            _ => {
                rivals.push(inst);
                return None;
            }
        };
        module.set_flags(leader, module[leader].flags & module[inst].flags);
        if is_precise(module, inst) {
            mark_precise(module, leader);
        }
        Some((leader.into(), rule))
    }
}

fn expression(module: &Module, inst: InstId, memory: [u32; 2]) -> Option<Expression> {
    let (mut op, ty) = (module[inst].op, module[inst].ty);
    let mut operands: SmallVec<[Value; 4]> = module.operands(inst).collect();
    match op {
        Op::Alloca { .. } | Op::Freeze => return None,
        Op::Binary(binary) if binary.is_commutative() => operands.sort_unstable(),
        Op::ICmp(predicate) if operands[0] > operands[1] => {
            (op, _) = (Op::ICmp(predicate.swapped()), operands.reverse())
        }
        Op::FCmp(predicate) if operands[0] > operands[1] => {
            (op, _) = (Op::FCmp(predicate.swapped()), operands.reverse())
        }
        Op::Load { .. } => op = Op::Load { align: dixel_ir::Align::of(1), atomic: None },
        Op::Phi => {
            let mut entries: SmallVec<[_; 2]> = module.incoming(inst).map(|(value, from)| (from, value)).collect();
            entries.sort_unstable();
            operands = entries.into_iter().map(|(_, value)| value).collect();
        }
        _ => {}
    }
    Some(Expression { op, ty, operands, memory })
}

/// Moves `inst` up to where it also dominates `block`. Its operands are there already, since both places use them.
fn hoist(module: &mut Module, dominators: &Dominators, inst: InstId, block: BlockId) -> Option<()> {
    let home = module[inst].block?;
    let common = std::iter::successors(Some(home), |&above| dominators.immediate(above))
        .find(|&above| dominators.dominates(above, block))?;
    let branch = module.terminator(common)?;
    let runs_anyway = as_conditional(module, branch).is_some()
        && [home, block].iter().all(|&side| only_predecessor(module, side) == Some(common));
    // Handles and inputs cost a driver nothing, so they may leave even a `[branch]`.
    let is_free = || is_handle(module, inst.into()) || module.operands(inst).all(Value::is_constant);
    let may_speculate =
        || is_speculatable(module, inst) && (branch_hint(module, branch) != Some(BranchHint::Branch) || is_free());
    (module[inst].op != Op::Phi && (runs_anyway || may_speculate()))
        .then(|| module.place(inst, Position::Before(branch)))
}
