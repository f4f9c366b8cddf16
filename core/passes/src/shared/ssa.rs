//! Turns local variables into values, with phis where different stores meet.

use std::cell::LazyCell;

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::{BlockId, Builder, Flags, FuncId, InstId, Module, Op, Position, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::edges::only_incoming;
use super::extents::{Accesses, blocks_outside_cycles, extents, is_within};
use super::memory::is_lifetime_marker;
use crate::Context;

/// The type of an alloca of one object.
pub(crate) fn local_type(module: &Module, inst: InstId) -> Option<TypeId> {
    let Op::Alloca { allocated, .. } = module[inst].op else { return None };
    (module.as_u64(module.operand(inst, 0)) == Some(1)).then_some(allocated)
}

/// A value's name without the suffixes that passes have given it.
pub(crate) fn source_name(module: &Module, value: impl Into<Value>) -> &str {
    module.name(value).split('.').next().unwrap_or_default()
}

/// Whether an alloca is only loaded and stored, whole.
pub(crate) fn is_promotable(module: &Module, alloca: InstId) -> bool {
    let Some(ty) = local_type(module, alloca) else { return false };
    module.uses(alloca).all(|used| match module[used.user].op {
        _ if module[used.user].flags.contains(Flags::VOLATILE) => false,
        Op::Load { .. } => module[used.user].ty == ty,
        Op::Store { .. } => used.index == 1 && module.type_of(module.operand(used.user, 0)) == ty,
        _ => is_lifetime_marker(module, used.user),
    })
}

/// What a variable holds.
#[derive(Clone, Copy)]
enum Held {
    Value(Value),
    /// An index into [`Promotion::meetings`].
    Meeting(usize),
}

/// A place where a variable may need a phi. It gets one only if a load sees it.
struct Meeting {
    variable: usize,
    block: BlockId,
    incoming: SmallVec<[(Held, BlockId); 2]>,
    phi: Option<InstId>,
}

struct Promotion<'a> {
    allocas: &'a [InstId],
    numbers: FxHashMap<Value, usize>,
    held: Vec<Held>,
    meetings: Vec<Meeting>,
    meetings_in: FxHashMap<BlockId, Vec<usize>>,
    /// The meetings that have a phi, in order.
    needed: Vec<usize>,
    /// Each change to `held`, with what was there before.
    undo: Vec<(usize, Held)>,
}

/// Replaces promotable allocas of `function` with values.
pub(crate) fn promote(module: &mut Module, context: &mut Context, function: FuncId, allocas: &[InstId]) {
    if allocas.is_empty() {
        return;
    }
    erase_unreachable_blocks(module, function);
    let undefined = |&alloca: &InstId| Held::Value(module.undef(local_type(module, alloca).unwrap_or(TypeId::I32)));
    let mut promotion = Promotion {
        allocas,
        numbers: allocas.iter().map(|&alloca| alloca.into()).zip(0..).collect(),
        held: allocas.iter().map(undefined).collect(),
        meetings: Vec::new(),
        meetings_in: FxHashMap::default(),
        needed: Vec::new(),
        undo: Vec::new(),
    };
    let dominators = module.dominators(function);
    let walk = dominators.walk(module);
    if walk.len() > 1 {
        promotion.find_meetings(module, function, &dominators, &walk);
    }
    let mut marks = Vec::new();
    for (block, depth) in walk {
        if let Some(&mark) = marks.get(depth) {
            promotion.undo.drain(mark..).rev().for_each(|(variable, held)| promotion.held[variable] = held);
            marks.truncate(depth);
        }
        marks.push(promotion.undo.len());
        promotion.rename(module, context, block);
    }
    promotion.complete_phis(module);
    for &alloca in allocas {
        module.users(alloca).collect::<Vec<_>>().into_iter().for_each(|marker| module.erase(marker));
        context.erase(module, "a variable whose address is never needed lives in values", alloca);
    }
}

impl Promotion<'_> {
    fn find_meetings(&mut self, module: &Module, function: FuncId, dominators: &Dominators, walk: &[(BlockId, usize)]) {
        let frontiers = dominators.frontiers(module);
        let mut accesses = vec![Accesses::default(); self.allocas.len()];
        for &(block, _) in walk {
            for (variable, is_load) in module.block_insts(block).filter_map(|inst| self.accessed(module, inst)) {
                let Accesses { readers, writers } = &mut accesses[variable];
                if writers.last() != Some(&block) && !(is_load && readers.last() == Some(&block)) {
                    if is_load { readers } else { writers }.push(block);
                }
            }
        }
        let extents = LazyCell::new(|| extents(module, dominators, |inst| Some(self.accessed(module, inst)?.0)));
        let above_loops =
            LazyCell::new(|| dominators.nearest_among(blocks_outside_cycles(module, function).into_iter()));
        let meetings_of = |(variable, accesses): (usize, &Accesses)| {
            let Some(&first) = accesses.writers.first().filter(|_| !accesses.readers.is_empty()) else {
                return Vec::new();
            };
            let below = |top| frontiers.iterated(accesses.writers.clone(), &|block| is_within(dominators, top, block));
            // If one store comes before every read, the variable is dead wherever that store does not rule.
            if accesses.readers.iter().all(|&reader| is_within(dominators, Some(first), reader))
                && accesses.writers.iter().all(|&writer| dominators.dominates(first, writer))
            {
                return below(Some(first));
            }
            let top = extents[&variable];
            let meetings = below(Some(top));
            if accesses.reach_past(module, dominators, top, &meetings) { below(above_loops(top)) } else { meetings }
        };
        let meetings: Vec<Vec<BlockId>> = accesses.iter().enumerate().map(meetings_of).collect();
        for (variable, blocks) in meetings.into_iter().enumerate() {
            for block in blocks {
                self.meetings_in.entry(block).or_default().push(self.meetings.len());
                self.meetings.push(Meeting { variable, block, incoming: SmallVec::new(), phi: None });
            }
        }
    }

    /// The variable that the instruction accesses, and whether it loads it.
    fn accessed(&self, module: &Module, inst: InstId) -> Option<(usize, bool)> {
        let place = module.pointer_operand_index(inst)?;
        Some((*self.numbers.get(&module.operand(inst, place))?, place == 0))
    }

    fn rename(&mut self, module: &mut Module, context: &mut Context, block: BlockId) {
        for &meeting in self.meetings_in.get(&block).into_iter().flatten() {
            let variable = self.meetings[meeting].variable;
            self.undo.push((variable, std::mem::replace(&mut self.held[variable], Held::Meeting(meeting))));
        }
        let mut next = module.first_inst(block);
        while let Some(inst) = next {
            next = module.next_inst(inst);
            let Some((variable, is_load)) = self.accessed(module, inst) else { continue };
            if is_load {
                let value = self.value_of(module, self.held[variable]);
                context.replace(module, "a load gives the value that was last stored", inst, value);
            } else {
                let stored = Held::Value(module.operand(inst, 0));
                self.undo.push((variable, std::mem::replace(&mut self.held[variable], stored)));
                context.erase(module, "the loads take the stored value directly", inst);
            }
        }
        for successor in module.successors(block) {
            for &meeting in self.meetings_in.get(&successor).into_iter().flatten() {
                let meeting = &mut self.meetings[meeting];
                meeting.incoming.push((self.held[meeting.variable], block));
            }
        }
    }

    fn value_of(&mut self, module: &mut Module, held: Held) -> Value {
        let index = match held {
            Held::Value(value) => return value,
            Held::Meeting(index) => index,
        };
        let Meeting { variable, block, phi, .. } = &mut self.meetings[index];
        let alloca = self.allocas[*variable];
        let make = || {
            self.needed.push(index);
            let position = module.first_inst(*block).map_or(Position::End(*block), Position::Before);
            let ty = local_type(module, alloca).unwrap_or(TypeId::I32);
            let mut builder = Builder::new(module, position, Some(alloca));
            if builder.has_name(alloca) {
                builder.named_after(alloca, ".");
            }
            builder.phi(ty)
        };
        (*phi.get_or_insert_with(make)).into()
    }

    fn complete_phis(&mut self, module: &mut Module) {
        let mut phis = Vec::new();
        while let Some(&index) = self.needed.get(phis.len()) {
            let Some(phi) = self.meetings[index].phi else { break };
            for (held, from) in std::mem::take(&mut self.meetings[index].incoming) {
                let value = self.value_of(module, held);
                module.add_incoming(phi, value, from);
            }
            phis.push(phi);
        }
        while let Some(phi) = phis.pop() {
            if let Some(value) = only_incoming(module, phi) {
                phis.extend(module.users(phi).filter(|&user| module[user].op == Op::Phi));
                module.replace_inst(phi, value);
            }
        }
    }
}
