//! Numbers the states of memory along a walk of the dominator tree, so that two reads of one state are known to agree.

use std::cell::LazyCell;

use dixel_ir::analysis::address::{Address, Addresses};
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{BlockId, FuncId, InstId, Module, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::behaviour::{effects, is_handle, output_value};
use super::extents::{extents, is_within};
use super::handle_stores::{is_local, is_variable};
use super::memory::{CONSTANT_BUFFER_SPACE, pointer_uses};

/// How many stores to other parts of a variable a load looks past.
const MOST_STORES: usize = 32;

/// A part of memory with a state of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Region {
    Variable(Value),
    Resources,
    /// It changes with any write that others could see.
    Anywhere,
    /// It changes with a write that could be to anything but a private variable, such as a barrier.
    Everywhere,
}

struct State {
    /// The plain store that made it, and the state of [`Region::Everywhere`] then.
    store: Option<(InstId, u32)>,
    previous: u32,
}

pub(crate) enum Read {
    Stored(Value),
    State([u32; 2]),
}

#[derive(Default)]
pub(crate) struct MemoryStates {
    addresses: Addresses,
    is_private: FxHashMap<Value, bool>,
    /// State 0 is that on entry, and is not listed.
    states: Vec<State>,
    current: FxHashMap<Region, u32>,
    /// The regions that differ between the paths into a block. Without this, all are taken to.
    meetings: Option<FxHashMap<BlockId, Vec<Region>>>,
    undo: Vec<(Region, u32)>,
    marks: Vec<usize>,
}

impl MemoryStates {
    pub fn new(module: &Module, function: FuncId, dominators: Option<&Dominators>) -> Self {
        let mut states = Self::default();
        let Some(dominators) = dominators else { return states };
        let mut writers: FxHashMap<Region, Vec<BlockId>> = FxHashMap::default();
        for inst in module.function_insts(function) {
            // Decided now, since a variable that becomes private during the walk would lack its meetings.
            if is_local(module, inst.into()) {
                states.is_private(module, inst.into());
            }
            let effects = effects(module, inst);
            for region in states.written(module, inst, effects) {
                writers.entry(region).or_default().extend(module[inst].block);
            }
        }
        let (frontiers, mut meetings) = (dominators.frontiers(module), FxHashMap::<_, Vec<_>>::default());
        // The walk replaces indices, so the addresses that were found here would be stale.
        let mut addresses = std::mem::take(&mut states.addresses);
        let root_of = |inst| Some(addresses.of(module, module.operand(inst, module.pointer_operand_index(inst)?)).root);
        let extents = LazyCell::new(|| extents(module, dominators, root_of));
        for (region, blocks) in writers {
            // A state says nothing of what the variable holds, so it does not matter what a loop brings to the top.
            let top = match region {
                Region::Variable(root) if states.is_private.get(&root) == Some(&true) => extents.get(&root).copied(),
                _ => None,
            };
            frontiers
                .iterated(blocks, &|block| is_within(dominators, top, block))
                .into_iter()
                .for_each(|block| meetings.entry(block).or_default().push(region));
        }
        Self { meetings: Some(meetings), ..states }
    }

    pub fn enter(&mut self, module: &Module, block: BlockId, depth: usize) {
        if let Some(&mark) = self.marks.get(depth) {
            self.current.extend(self.undo.drain(mark..).rev());
            self.marks.truncate(depth);
        }
        self.marks.push(self.undo.len());
        let regions = match &mut self.meetings {
            Some(meetings) => meetings.remove(&block).unwrap_or_default(),
            None => module.only_user(block).is_none().then_some(Region::Everywhere).into_iter().collect(),
        };
        regions.into_iter().for_each(|region| self.change(region, None));
    }

    fn state(&self, region: Region) -> u32 {
        self.current.get(&region).copied().unwrap_or(0)
    }

    fn change(&mut self, region: Region, store: Option<InstId>) {
        let previous = self.state(region);
        self.states.push(State { store: store.map(|store| (store, self.state(Region::Everywhere))), previous });
        self.current.insert(region, self.states.len() as u32);
        self.undo.push((region, previous));
    }

    /// Whether it is a local that only loads and stores can reach.
    fn is_private(&mut self, module: &Module, root: Value) -> bool {
        let is_access = |used: &dixel_ir::Use| module.pointer_operand_index(used.user) == Some(used.index);
        let find =
            || is_local(module, root) && pointer_uses(module, root).is_some_and(|uses| uses.iter().all(is_access));
        *self.is_private.entry(root).or_insert_with(find)
    }

    fn written(&mut self, module: &Module, inst: InstId, effects: Effects) -> SmallVec<[Region; 2]> {
        if !effects.contains(Effects::WRITES) || output_value(module, inst).is_some() {
            return SmallVec::new();
        }
        let root =
            module.pointer_operand_index(inst).map(|place| self.addresses.of(module, module.operand(inst, place)).root);
        let takes = |wanted: &dyn Fn(Value) -> bool| module.call_args(inst).into_iter().any(wanted);
        match root.filter(|&root| is_variable(module, root)) {
            Some(root) if self.is_private(module, root) => smallvec![Region::Variable(root)],
            Some(root) if effects == Effects::WRITES => smallvec![Region::Variable(root), Region::Anywhere],
            None if module.callee(inst).is_some_and(|callee| module.is_declaration(callee))
                && !effects.intersects(Effects::CONVERGENT | Effects::LEAVES)
                && takes(&|arg| is_handle(module, arg))
                && !takes(&|arg| module.types.is_pointer(module.type_of(arg))) =>
            {
                smallvec![Region::Resources, Region::Anywhere]
            }
            _ => smallvec![Region::Everywhere],
        }
    }

    pub fn write(&mut self, module: &Module, inst: InstId, effects: Effects) {
        let is_plain_store = effects == Effects::WRITES && matches!(module[inst].op, Op::Store { .. });
        for region in self.written(module, inst, effects) {
            self.change(region, is_plain_store.then_some(inst));
        }
    }

    pub fn read(&mut self, module: &Module, inst: InstId) -> Read {
        let everywhere = self.state(Region::Everywhere);
        if !matches!(module[inst].op, Op::Load { .. }) {
            let region = if is_handle(module, module.operand(inst, 0)) { Region::Resources } else { Region::Anywhere };
            return Read::State([self.state(region), everywhere]);
        }
        let address = self.addresses.of(module, module.operand(inst, 0));
        let is_constant = address.root.as_global().is_some_and(|global| module[global].is_constant);
        if is_constant || module.address_space(address.root) == CONSTANT_BUFFER_SPACE {
            return Read::State([0; 2]);
        } else if !is_variable(module, address.root) {
            return Read::State([self.state(Region::Anywhere), everywhere]);
        }
        let is_alone = self.meetings.is_some() && self.is_private(module, address.root);
        let mut state = self.state(Region::Variable(address.root));
        for _ in 0..MOST_STORES {
            let Some(&State { store: Some((store, then)), previous }) =
                self.states.get((state as usize).wrapping_sub(1))
            else {
                break;
            };
            let (value, place) = (module.operand(store, 0), self.addresses.of(module, module.operand(store, 1)));
            if !is_alone && then != everywhere {
                break;
            } else if place == address && module.type_of(value) == module[inst].ty {
                return Read::Stored(value);
            }
            let [written, read] = [value, inst.into()].map(|moved| module.types.store_size(module.type_of(moved)));
            if !are_apart((&place, written), (&address, read)) {
                break;
            }
            state = previous;
        }
        Read::State([state, if is_alone { 0 } else { everywhere }])
    }
}

/// Whether two accesses to one variable, each with its size, cannot overlap.
pub(crate) fn are_apart((first, first_size): (&Address, u64), (second, second_size): (&Address, u64)) -> bool {
    let ends_before = |a: &Address, size, b: &Address| a.offset.saturating_add_unsigned(size) <= b.offset;
    first.terms == second.terms && (ends_before(first, first_size, second) || ends_before(second, second_size, first))
}
