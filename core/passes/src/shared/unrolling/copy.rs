//! Copies a loop's body once for each iteration, folding as it goes.

use dixel_ir::analysis::loops::Loop;
use dixel_ir::{BlockId, Builder, InstId, Module, Op, Position, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::trips::inner_headers;
use crate::shared::edges::{block_of_use, taken_target};
use crate::shared::hints::{copy_loop_hint, drop_loop_hint};
use crate::shared::simplify::simplify_with;

/// An edge of the loop as one iteration takes it.
#[derive(Clone, Copy)]
struct Edge {
    /// The block of the loop that it leaves, and that block's copy.
    from: BlockId,
    copy: BlockId,
    /// The operand of the copy's terminator.
    operand: Use,
}

struct Copier<'a> {
    the_loop: &'a Loop,
    inside: FxHashSet<BlockId>,
    inner_headers: FxHashSet<BlockId>,
    iteration: u64,
    /// This iteration's counterpart of each instruction and block.
    copies: FxHashMap<Value, Value>,
    edges: FxHashMap<BlockId, SmallVec<[Edge; 2]>>,
    /// The values that are used after the loop other than by a phi on an edge out of it, each with those uses.
    results: Vec<(InstId, Vec<Use>)>,
    /// Each copied block that may leave the loop, with the results as they are there.
    exits: Vec<(BlockId, Vec<Option<Value>>)>,
    /// What the phis after the loop get from each of its blocks.
    passed: FxHashMap<(BlockId, BlockId), Vec<(InstId, Value)>>,
}

/// Puts `count` iterations in front of the loop, which is left for whatever may still go round.
///
/// Returns the variables that now carry results out of the copies.
pub(super) fn unroll(module: &mut Module, the_loop: &Loop, count: u64) -> Vec<InstId> {
    let header = the_loop.header;
    let mut copier = Copier::new(module, the_loop);
    let from_outside = |operand: Use| {
        let from = module[operand.user].block.filter(|from| !copier.inside.contains(from))?;
        Some(Edge { from, copy: from, operand })
    };
    let mut entries: SmallVec<[Edge; 2]> = module.uses(header).filter_map(from_outside).collect();
    let outside: FxHashSet<BlockId> = entries.iter().map(|edge| edge.from).collect();
    while copier.iteration < count && !entries.is_empty() {
        entries = copier.iterate(module, &entries);
        copier.iteration += 1;
    }
    for phi in module.phis(header).collect::<Vec<_>>() {
        for (value, from) in copier.incoming(module, phi, &entries) {
            module.add_incoming(phi, value, from);
        }
    }
    module.retain_incoming(header, &|from| !outside.contains(&from));
    if !entries.is_empty() {
        copier.copies.clear();
        for &block in
            the_loop.blocks.iter().filter(|&&block| module.successors(block).any(|to| !copier.inside.contains(&to)))
        {
            copier.exits.push((block, copier.results.iter().map(|&(result, _)| Some(result.into())).collect()));
        }
    }
    copier.pass_results_on(module, !entries.is_empty())
}

impl<'a> Copier<'a> {
    fn new(module: &Module, the_loop: &'a Loop) -> Self {
        let inside: FxHashSet<BlockId> = the_loop.blocks.iter().copied().collect();
        let is_after = |&used: &Use| block_of_use(module, used).is_some_and(|block| !inside.contains(&block));
        let insts = the_loop.blocks.iter().flat_map(|&block| module.block_insts(block));
        let results = insts.map(|inst| (inst, module.uses(inst).filter(is_after).collect::<Vec<_>>()));
        let results = results.filter(|(_, uses)| !uses.is_empty()).collect();
        let (mut passed, mut seen) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        for exit in the_loop.blocks.iter().flat_map(|&block| module.successors(block)) {
            for phi in module.phis(exit).filter(|_| !inside.contains(&exit)).filter(|&phi| seen.insert(phi)) {
                for (value, from) in module.incoming(phi).filter(|(_, from)| inside.contains(from)) {
                    let entries = passed.entry((from, exit)).or_default();
                    entries.extend((entries.last() != Some(&(phi, value))).then_some((phi, value)));
                }
            }
        }
        let (copies, edges, exits) = Default::default();
        Self {
            the_loop,
            inside,
            inner_headers: inner_headers(module, the_loop),
            iteration: 0,
            copies,
            edges,
            results,
            exits,
            passed,
        }
    }

    fn copy_of(&self, value: Value) -> Value {
        self.copies.get(&value).copied().unwrap_or(value)
    }

    fn incoming(&self, module: &Module, phi: InstId, edges: &[Edge]) -> SmallVec<[(Value, BlockId); 2]> {
        let over = |edge: &Edge| {
            module.incoming(phi).find(|&(_, from)| from == edge.from).map(|(value, _)| (self.copy_of(value), edge.copy))
        };
        edges.iter().filter_map(over).collect()
    }

    /// Copies one iteration, which `entries` lead to. Returns its edges back to the header.
    fn iterate(&mut self, module: &mut Module, entries: &[Edge]) -> SmallVec<[Edge; 2]> {
        let header = self.the_loop.header;
        let mut first_values: FxHashMap<_, _> =
            module.phis(header).map(|phi| (phi, self.incoming(module, phi, entries))).collect();
        self.copies.clear();
        self.edges.clear();
        let mut inner_phis = Vec::new();
        for &block in &self.the_loop.blocks {
            let is_inner_header = self.inner_headers.contains(&block);
            let edges =
                if block == header { entries.into() } else { self.edges.get(&block).cloned().unwrap_or_default() };
            if edges.is_empty() {
                continue;
            }
            let copy = self.open_block(module, block, &edges, is_inner_header);
            let mut next = module.first_inst(block);
            while let Some(inst) = next {
                next = module.next_inst(inst);
                let value = match module[inst].op {
                    Op::Phi => {
                        let incoming =
                            first_values.remove(&inst).unwrap_or_else(|| self.incoming(module, inst, &edges));
                        if !is_inner_header && incoming.iter().all(|&(value, _)| value == incoming[0].0) {
                            incoming[0].0
                        } else {
                            let operands: Vec<Value> =
                                incoming.into_iter().flat_map(|(value, from)| [value, from.into()]).collect();
                            let phi = self.copy_inst(module, inst, &operands, copy);
                            inner_phis.extend(is_inner_header.then_some((inst, phi, block, edges.len())));
                            phi.into()
                        }
                    }
                    op if op.is_terminator() => {
                        self.close_block(module, block, inst, copy);
                        continue;
                    }
                    _ => {
                        let operands: SmallVec<[Value; 8]> =
                            module.operands(inst).map(|operand| self.copy_of(operand)).collect();
                        let simplified = simplify_with(module, inst, &operands).map(|(value, _)| value);
                        simplified.unwrap_or_else(|| self.copy_inst(module, inst, &operands, copy).into())
                    }
                };
                self.copies.insert(inst.into(), value);
            }
        }
        for (original, phi, block, known) in inner_phis {
            for (value, from) in self.incoming(module, original, &self.edges[&block][known..]) {
                module.add_incoming(phi, value, from);
            }
        }
        self.edges.remove(&header).unwrap_or_default()
    }

    /// The block that takes the copies of `block`'s instructions: a new one, unless it would only be jumped to.
    fn open_block(&mut self, module: &mut Module, block: BlockId, edges: &[Edge], is_inner_header: bool) -> BlockId {
        if let ([edge], false) = (edges, is_inner_header)
            && edge.copy != edge.from
            && module.operand_count(edge.operand.user) == 1
        {
            module.erase(edge.operand.user);
            return edge.copy;
        }
        let name =
            if module.has_name(block) { format!("{}.{}", module.name(block), self.iteration) } else { String::new() };
        let copy = module.insert_block_after(block, &name);
        module.place_block(copy, Some(self.the_loop.header));
        edges.iter().for_each(|edge| module.set_operand(edge.operand.user, edge.operand.index, copy));
        self.copies.insert(block.into(), copy.into());
        copy
    }

    fn copy_inst(&self, module: &mut Module, inst: InstId, operands: &[Value], block: BlockId) -> InstId {
        let builder = &mut Builder::new(module, Position::End(block), Some(inst));
        if builder.has_name(inst) {
            builder.named_after(inst, ".").numbered(self.iteration);
        }
        builder.copy(inst, operands)
    }

    fn close_block(&mut self, module: &mut Module, block: BlockId, branch: InstId, copy: BlockId) {
        let mut operands = module.operand_list(branch);
        if let Some(condition) = operands.first_mut().filter(|first| first.as_block().is_none()) {
            *condition = self.copy_of(*condition);
        }
        let closing = match operands.first().and_then(|&condition| taken_target(module, branch, condition)) {
            Some(target) => {
                let jump = Builder::new(module, Position::End(copy), Some(branch)).jump(target);
                copy_loop_hint(module, branch, jump);
                jump
            }
            None => self.copy_inst(module, branch, &operands, copy),
        };
        if operands.contains(&self.the_loop.header.into()) {
            drop_loop_hint(module, closing);
        }
        let mut leaves = false;
        for (index, operand) in module.operand_list(closing).into_iter().enumerate() {
            let Some(target) = operand.as_block() else { continue };
            if !self.inside.contains(&target) {
                leaves = true;
                for &(phi, value) in self.passed.get(&(block, target)).into_iter().flatten() {
                    module.add_incoming(phi, self.copy_of(value), copy);
                }
                continue;
            }
            self.edges.entry(target).or_default().push(Edge {
                from: block,
                copy,
                operand: Use { user: closing, index },
            });
            if let Some(&earlier) = self.copies.get(&operand).filter(|_| target != self.the_loop.header) {
                module.set_operand(closing, index, earlier);
            }
        }
        if leaves {
            self.exits.push((
                copy,
                self.results.iter().map(|&(result, _)| self.copies.get(&result.into()).copied()).collect(),
            ));
        }
    }

    /// With one way out a result is its last copy. With several it goes through a variable.
    fn pass_results_on(self, module: &mut Module, loop_stays: bool) -> Vec<InstId> {
        let mut variables = Vec::new();
        let entry = module.function_of(self.the_loop.header).and_then(|function| module.entry_block(function));
        for (place, (result, uses)) in self.results.into_iter().enumerate() {
            if let [(_, values)] = &self.exits[..] {
                let value = values[place].unwrap_or_else(|| module.undef(module[result].ty));
                uses.into_iter().for_each(|used| module.set_operand(used.user, used.index, value));
                continue;
            }
            let (Some(start), ty) = (entry.map(|entry| module.after_phis(entry)), module[result].ty) else { continue };
            let variable = Builder::new(module, start, Some(result)).named_after(result, "").alloca(ty, None);
            for (block, values) in self.exits.iter().filter(|(block, _)| !self.inside.contains(block)) {
                if let (Some(value), Some(branch)) = (values[place], module.terminator(*block)) {
                    Builder::before(module, branch).store(value, variable.into(), None);
                }
            }
            if let Some(block) = module[result].block.filter(|_| loop_stays) {
                let position =
                    if module[result].op == Op::Phi { module.after_phis(block) } else { module.after(result) };
                Builder::new(module, position, Some(result)).store(result.into(), variable.into(), None);
            }
            for used in uses {
                let at_end = block_of_use(module, used).filter(|_| module[used.user].op == Op::Phi);
                let before = at_end.and_then(|from| module.terminator(from)).unwrap_or(used.user);
                let load = Builder::before(module, before).load(ty, variable.into(), None);
                module.set_operand(used.user, used.index, load);
            }
            variables.push(variable);
        }
        variables
    }
}
