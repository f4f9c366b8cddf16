//! Gives each cycle with several entries a hub: a new header that switches to the block that an edge meant.
//!
//! An edge to a hub leaves its target's number, and the values of that block's phis, in local variables. So do the
//! values that a hub cuts off from their uses. All of these become phis at the end.

use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::{BlockId, Builder, Diagnostic, FuncId, InstId, Module, Op, Position, TypeId, Use, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::components::components;
use crate::Context;
use crate::shared::edges::{block_of_use, place_of_use};
use crate::shared::ssa::promote;

/// Past this many hubs within one another, or this many visits of blocks, one hub serves all the cycles that are left
/// in a loop. That keeps the work linear.
const MOST_NESTED_HUBS: u32 = 16;
const MOST_VISITS: usize = 1 << 20;

/// The blocks that get their edges from a hub, each with the operands of terminators that name it.
type Targets = IndexMap<BlockId, Vec<Use>, FxBuildHasher>;

struct Hubs {
    /// The first instruction of the function, which variables go in front of.
    start: InstId,
    /// The number of the block that the last edge into a hub meant.
    way: InstId,
    numbers: FxHashMap<BlockId, u32>,
    hubs: FxHashSet<BlockId>,
    /// One edge is taken at a time, so the phis of different blocks share their variables, by type and place.
    shared: FxHashMap<(TypeId, usize), InstId>,
    carriers: FxHashMap<InstId, InstId>,
    variables: Vec<InstId>,
}

/// `dominators` are those of the function as it is, all of whose blocks are reachable.
pub(super) fn unify(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    dominators: &Dominators,
) -> Result<(), Diagnostic> {
    let Some(first) = module.function_insts(function).next() else { return Ok(()) };
    let way = Builder::before(module, first).named("way").alloca(TypeId::I32, None);
    let (numbers, hubs, shared, carriers) = Default::default();
    let mut hubs = Hubs { start: way, way, numbers, hubs, shared, carriers, variables: vec![way] };
    let layout: FxHashMap<BlockId, usize> = module.blocks(function).zip(0..).collect();
    let (mut regions, mut visits) = (vec![(Vec::from_iter(module.blocks(function)), 0)], 0);
    while let Some((region, depth)) = regions.pop() {
        visits += region.len();
        for mut cycle in components(module, &region) {
            let places: FxHashMap<BlockId, usize> = cycle.iter().copied().zip(0..).collect();
            let is_entry = |&block: &BlockId| module.predecessors(block).any(|from| !places.contains_key(&from));
            let entries: Vec<BlockId> = cycle.iter().copied().filter(is_entry).collect();
            // The entry that comes first in the text is most likely the top of the loop that the programmer wrote.
            let Some(&top) = entries.iter().min_by_key(|&entry| layout[entry]) else { continue };
            let is_last = depth >= MOST_NESTED_HUBS || visits > MOST_VISITS && depth + entries.len() as u32 > 1;
            if entries.len() == 1 && !is_last {
                cycle.retain(|&block| block != top);
                regions.push((cycle, depth));
                continue;
            }
            let goes_to_hub = |from: BlockId, to: BlockId| match places.get(&from) {
                None => true,
                Some(&place) if is_last => place >= places[&to],
                Some(_) => to == top && !dominators.dominates(top, from),
            };
            let mut targets = Targets::default();
            for &to in [top].iter().chain(cycle.iter().filter(|&&block| block != top)) {
                let edges =
                    module.uses(to).filter(|edge| module[edge.user].block.is_some_and(|it| goes_to_hub(it, to)));
                targets.extend(Some((to, Vec::from_iter(edges))).filter(|(_, edges)| !edges.is_empty()));
            }
            hubs.add(module, function, top, &targets);
            module.check_growth(0).map_err(|error| error.at(module.span_of(top)))?;
            regions.extend((!is_last).then_some((cycle, depth + 1)));
        }
    }
    hubs.carry_cut_values(module, function);
    let phis = hubs.hubs.iter().map(|&hub| module.predecessors(hub).count() as u64).sum::<u64>();
    // An entry of a phi costs about an eighth of an instruction.
    module.check_growth(phis * hubs.variables.len() as u64 / 8).map_err(|error| error.at(module.span_of(function)))?;
    promote(module, context, function, &hubs.variables);
    Ok(())
}

impl Hubs {
    fn variable(&mut self, module: &mut Module, like: InstId) -> InstId {
        let (ty, mut builder) = (module[like].ty, Builder::new(module, Position::Before(self.start), Some(like)));
        self.variables.push(builder.named_after(like, "").alloca(ty, None));
        self.variables[self.variables.len() - 1]
    }

    /// The variable that brings each phi of `block` its value.
    fn carriers(&mut self, module: &mut Module, block: BlockId) -> Vec<(InstId, InstId)> {
        let mut counts: FxHashMap<TypeId, usize> = FxHashMap::default();
        let phis = Vec::from_iter(module.phis(block));
        let carry = |phi: InstId| {
            let (ty, count) = (module[phi].ty, counts.entry(module[phi].ty).or_default());
            *count += 1;
            // Pointers and handles that met in a phi would be taken for alternatives of one another.
            let key = module.types.scalar_bits(module.types.scalar(ty)).map(|_| (ty, *count));
            let known = self.carriers.get(&phi).or_else(|| self.shared.get(&key?)).copied();
            let variable = known.unwrap_or_else(|| self.variable(module, phi));
            self.shared.extend(key.map(|key| (key, variable)));
            self.carriers.insert(phi, variable);
            (phi, variable)
        };
        phis.into_iter().map(carry).collect()
    }

    fn add(&mut self, module: &mut Module, function: FuncId, top: BlockId, targets: &Targets) {
        let name = if module.has_name(top) { [module.name(top), ".entries"].concat() } else { String::new() };
        let (hub, origin) = (module.create_block(function, &name), module.first_inst(top));
        module.place_block(hub, Some(top));
        let way = Builder::new(module, Position::End(hub), origin).load(TypeId::I32, self.way.into(), None);
        let mut operands = vec![way.into()];
        for (&target, edges) in targets {
            let next = self.numbers.len() as u32;
            let number = module.const_i32(*self.numbers.entry(target).or_insert(next));
            let carriers = self.carriers(module, target);
            let sources = self.reroute(module, edges, hub, number, &carriers);
            module.retain_incoming(target, &|from| !sources.contains(&from));
            for (phi, variable) in carriers {
                let ty = module[phi].ty;
                let value = Builder::new(module, Position::End(hub), Some(phi)).load(ty, variable.into(), None);
                module.add_incoming(phi, value.into(), hub);
            }
            // The first target is the default.
            operands.extend((operands.len() > 1).then_some(number).into_iter().chain([target.into()]));
        }
        Builder::new(module, Position::End(hub), origin).insert(Op::Switch, TypeId::VOID, &operands);
        self.hubs.insert(hub);
    }

    /// Sends edges that have one target to `hub`, and returns the blocks that they come from.
    fn reroute(
        &mut self,
        module: &mut Module,
        edges: &[Use],
        hub: BlockId,
        number: Value,
        carriers: &[(InstId, InstId)],
    ) -> FxHashSet<BlockId> {
        let by_block = |&(phi, _): &(InstId, InstId)| module.incoming(phi).map(|(value, from)| (from, value)).collect();
        let incoming: Vec<FxHashMap<BlockId, Value>> = carriers.iter().map(by_block).collect();
        let mut detours = FxHashMap::default();
        for &Use { user: branch, index } in edges {
            let Some(from) = module[branch].block else { continue };
            let detour = *detours.entry(from).or_insert_with(|| {
                // An outer hub passes the variables on as they are.
                if self.hubs.contains(&from) {
                    return hub;
                }
                let is_only_edge = module.operand_count(branch) == 1;
                let (detour, mut builder) = match is_only_edge {
                    true => (hub, Builder::before(module, branch)),
                    false => {
                        let detour = module.insert_block_after(from, "");
                        let jump = Builder::new(module, Position::End(detour), Some(branch)).jump(hub);
                        (detour, Builder::before(module, jump))
                    }
                };
                builder.store(number, self.way.into(), None);
                for (&(_, variable), values) in carriers.iter().zip(&incoming) {
                    builder.store(values[&from], variable.into(), None);
                }
                detour
            });
            module.set_operand(branch, index, detour);
        }
        detours.into_keys().collect()
    }

    /// Passes through a variable each value whose definition no longer dominates a use.
    fn carry_cut_values(&mut self, module: &mut Module, function: FuncId) {
        let (dominators, mut after_phis) = (module.dominators(function), FxHashMap::default());
        for inst in Vec::from_iter(module.function_insts(function)) {
            let Some(home) = module[inst].block else { continue };
            let placed = module.uses(inst).filter_map(|used| Some((used, block_of_use(module, used)?)));
            let cut = Vec::from_iter(placed.filter(|&(_, block)| !dominators.dominates(home, block)));
            if cut.is_empty() {
                continue;
            }
            let (variable, ty) = (self.variable(module, inst).into(), module[inst].ty);
            let after = match module[inst].op {
                Op::Phi => *after_phis.entry(home).or_insert_with(|| module.after_phis(home)),
                _ => module.after(inst),
            };
            Builder::new(module, after, Some(inst)).store(inst.into(), variable, None);
            for (used, _) in cut {
                let place = place_of_use(module, used);
                let value = Builder::before(module, place).load(ty, variable, None);
                module.set_operand(used.user, used.index, value);
            }
        }
    }
}
