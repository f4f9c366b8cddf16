//! Runs a loop on its constants, to learn how often it goes round and what would be left of each iteration.

use dixel_ir::analysis::address::Addresses;
use dixel_ir::analysis::loops::Loop;
use dixel_ir::{BlockId, InstId, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::shared::behaviour::cost;
use crate::shared::edges::taken_target;
use crate::shared::handle_stores::is_local;
use crate::shared::simplify::simplify_with;

#[derive(Default)]
pub(super) struct Trips {
    /// How often the header runs.
    pub count: u64,
    /// The instructions that copying makes.
    pub copies: u64,
    /// About how many instructions of DXIL those become.
    pub cost: u64,
    /// About how many instructions go, here and elsewhere, if local arrays leave memory.
    pub saved: u64,
    /// The cost of the loop as it is, without the blocks that no iteration reaches.
    pub rolled: u64,
}

pub(super) enum Unknown {
    DependsOn(Value),
    Unbounded,
    TooManyTrips,
    TooLong,
    TooSlow,
}

struct Run<'a> {
    the_loop: &'a Loop,
    inside: FxHashSet<BlockId>,
    inner_headers: FxHashSet<BlockId>,
    /// The values that are constant in this iteration.
    constants: FxHashMap<Value, Value>,
    /// The edges that this iteration may take.
    edges: FxHashSet<(BlockId, BlockId)>,
    reached: FxHashSet<BlockId>,
    /// The addresses in local arrays that are constant in this iteration.
    fixed: FxHashSet<Value>,
    addresses: Addresses,
    trips: Trips,
}

/// Each instruction that is looked at takes one from `fuel`.
pub(super) fn count(
    module: &mut Module,
    the_loop: &Loop,
    most_trips: u64,
    most_cost: u64,
    fuel: &mut u64,
) -> Result<Trips, Unknown> {
    let inside: FxHashSet<BlockId> = the_loop.blocks.iter().copied().collect();
    let entries = module.predecessors(the_loop.header).filter(|from| !inside.contains(from));
    let edges = entries.map(|from| (from, the_loop.header)).collect();
    let (constants, reached, fixed, addresses, trips) = Default::default();
    let mut run = Run {
        the_loop,
        inside,
        inner_headers: inner_headers(module, the_loop),
        constants,
        edges,
        reached,
        fixed,
        addresses,
        trips,
    };
    let (mut previous, mut undecided, mut ever_reached) = (None, 0, FxHashSet::<BlockId>::default());
    let length = the_loop.blocks.iter().flat_map(|&block| module.block_insts(block)).count() as u64;
    while run.edges.iter().any(|&(_, to)| to == the_loop.header) {
        let state: Vec<_> = module.phis(the_loop.header).map(|phi| (phi, run.merge(module, phi))).collect();
        if previous.as_ref() == Some(&state) {
            return Err(run.blame(module));
        }
        *fuel = fuel.checked_sub(length).ok_or(Unknown::TooSlow)?;
        undecided += u64::from(!run.iterate(module, &state));
        run.trips.count += 1;
        ever_reached.extend(&run.reached);
        // In `i < 4 && found`, the counter decides nothing until the end.
        if undecided > most_trips / 64 {
            return Err(run.blame(module));
        } else if run.trips.count > most_trips + 1 {
            return Err(Unknown::TooManyTrips);
        } else if run.trips.cost > most_cost || run.trips.copies > dixel_ir::limits::INSTRUCTIONS as u64 {
            return Err(Unknown::TooLong);
        }
        previous = Some(state);
    }
    let live = ever_reached.into_iter().filter(|block| run.inside.contains(block));
    let rolled = live.flat_map(|block| module.block_insts(block)).map(|inst| cost(module, inst)).sum();
    Ok(Trips { rolled, ..run.trips })
}

pub(super) fn inner_headers(module: &Module, the_loop: &Loop) -> FxHashSet<BlockId> {
    let mut passed = FxHashSet::from_iter([the_loop.header]);
    let is_gone_back_to = |&block: &BlockId| {
        let is_header = module.predecessors(block).any(|from| !passed.contains(&from));
        passed.insert(block);
        is_header
    };
    the_loop.blocks[1..].iter().copied().filter(is_gone_back_to).collect()
}

impl Run<'_> {
    fn known(&self, value: Value) -> Value {
        self.constants.get(&value).copied().unwrap_or(value)
    }

    /// The constant that a phi gets over the edges that may be taken.
    fn merge(&self, module: &Module, phi: InstId) -> Option<Value> {
        let block = module[phi].block?;
        let taken = module.incoming(phi).filter(|&(_, from)| self.edges.contains(&(from, block)));
        let mut values = taken.map(|(value, _)| self.known(value));
        let first = values.next().filter(|first| first.is_constant())?;
        values.all(|value| value == first).then_some(first)
    }

    /// Returns whether a constant decided a branch that could have left the loop, or skipped one.
    fn iterate(&mut self, module: &mut Module, state: &[(InstId, Option<Value>)]) -> bool {
        self.constants.clear();
        self.constants.extend(state.iter().filter_map(|&(phi, value)| Some((phi.into(), value?))));
        self.edges.clear();
        self.fixed.clear();
        self.reached.clear();
        self.reached.insert(self.the_loop.header);
        let mut has_decided = false;
        for &block in &self.the_loop.blocks {
            let is_reached = self.reached.contains(&block);
            // An inner loop's phis also get values that are not known yet.
            let is_inner_header = self.inner_headers.contains(&block);
            let mut next = module.first_inst(block).filter(|_| is_reached);
            while let Some(inst) = next {
                next = module.next_inst(inst);
                match module[inst].op {
                    Op::Phi if block == self.the_loop.header => {}
                    Op::Phi => match self.merge(module, inst).filter(|_| !is_inner_header) {
                        Some(constant) => _ = self.constants.insert(inst.into(), constant),
                        None => self.charge(cost(module, inst)),
                    },
                    op if op.is_terminator() => has_decided |= self.branch(module, block, inst),
                    _ => self.evaluate(module, inst),
                }
            }
        }
        has_decided
    }

    fn charge(&mut self, cost: u64) {
        self.trips.copies += 1;
        self.trips.cost += cost;
    }

    fn evaluate(&mut self, module: &mut Module, inst: InstId) {
        let operands: SmallVec<[Value; 8]> = module.operands(inst).map(|operand| self.known(operand)).collect();
        if let Some((value, _)) = simplify_with(module, inst, &operands) {
            self.constants.extend(Some((inst.into(), self.known(value))).filter(|(_, value)| value.is_constant()));
            return;
        }
        let is_fixed = match module.pointer_operand_index(inst) {
            Some(place) => self.fixed.contains(&operands[place]),
            None if matches!(module[inst].op, Op::Gep { .. }) => {
                let address = self.addresses.of(module, inst.into());
                let is_known = |index| self.constants.contains_key(&index);
                let is_fixed = is_local(module, address.root) && address.terms.iter().all(|term| is_known(term.index));
                self.trips.saved += u64::from(is_fixed && !address.terms.is_empty());
                is_fixed && self.fixed.insert(inst.into())
            }
            None => false,
        };
        self.trips.saved += if is_fixed { cost(module, inst) } else { 0 };
        self.charge(cost(module, inst));
    }

    fn branch(&mut self, module: &Module, block: BlockId, branch: InstId) -> bool {
        let only = module.operands(branch).next().and_then(|first| taken_target(module, branch, self.known(first)));
        let (mut ways, mut may_leave) = (0, false);
        for target in module.successors(block) {
            may_leave |=
                !self.inside.contains(&target) || module.successors(target).any(|next| !self.inside.contains(&next));
            if only.is_none_or(|only| only == target) {
                self.edges.insert((block, target));
                self.reached.insert(target);
                ways += 1;
            }
        }
        self.charge(if ways > 1 { 2 } else { 0 });
        only.is_some() && may_leave
    }

    /// A value that the first undecided way out depends on, and that the loop does not compute.
    fn blame(&self, module: &Module) -> Unknown {
        let leaves = |&block: &BlockId| module.successors(block).any(|target| !self.inside.contains(&target));
        let exit = self.the_loop.blocks.iter().copied().find(leaves).and_then(|block| module.terminator(block));
        let (mut pending, mut seen): (Vec<Value>, _) =
            (exit.map(Value::from).into_iter().collect(), FxHashSet::default());
        while let Some(value) = pending.pop() {
            let is_computed = |inst: InstId| {
                module[inst].block.is_some_and(|block| self.inside.contains(&block))
                    && !matches!(module[inst].op, Op::Load { .. } | Op::Call(_) | Op::ExtractValue(_))
            };
            match value {
                Value::Inst(inst) if is_computed(inst) => {
                    pending.extend(module.operands(inst).filter(|&operand| seen.insert(operand)))
                }
                Value::Inst(inst) if matches!(module[inst].op, Op::Load { .. }) && !module.has_name(inst) => {
                    return Unknown::DependsOn(Addresses::default().of(module, module.operand(inst, 0)).root);
                }
                Value::Inst(_) | Value::Arg(_) => return Unknown::DependsOn(value),
                _ => {}
            }
        }
        Unknown::Unbounded
    }
}
