//! Where each pointer leads after the rewrite, and the numbers that stand for pointers which are chosen at run time.

use dixel_ir::analysis::address::{Address, Addresses, Term};
use dixel_ir::{Align, Builder, CastOp, Diagnostic, InstId, IntPredicate, Module, Op, Position, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::access::Access;
use super::bank::{Bank, Demand, Layout};
use super::cells::Location;
use super::survey::{Work, own_step};
use super::{GROUP_SHARED_SPACE, initializer, values, variable_type};
use crate::shared::alignment::{alignment, known_factor, perfect_alignment, variable_alignment};
use crate::shared::control;
use crate::shared::sums::add_up;
use crate::shared::transfers::Transfer;

/// The number of the first byte of a group. Zero is the null pointer.
const FIRST_NUMBER: u64 = 16;

/// A group's private and group-shared bank.
struct Banks {
    by_kind: [Option<Bank>; 2],
    merged_alignment: Align,
}

pub(super) struct Pointers {
    addresses: Addresses,
    group_of: FxHashMap<Value, usize>,
    groups: Vec<Banks>,
    /// The number of each variable, and of each pointer that a phi, select, load or cast gives.
    numbers: FxHashMap<Value, Value>,
}

/// Where a pointer leads.
pub(super) enum Target {
    One(Location),
    /// Only the pointer's number tells whether it is group-shared.
    Either {
        is_shared: Value,
        shared: Location,
        private: Location,
    },
}

impl Target {
    /// Runs `emit` for the bank that the pointer leads to, and gives its result.
    pub fn for_each_bank(
        &self,
        builder: &mut Builder,
        emit: &mut dyn FnMut(&mut Builder, &Location) -> Option<Value>,
    ) -> Option<Value> {
        match self {
            Self::One(location) => emit(builder, location),
            Self::Either { is_shared, shared, private } => {
                control::choose(builder, *is_shared, &mut |builder, taken| {
                    emit(builder, if taken { shared } else { private })
                })
            }
        }
    }
}

fn kind_of(module: &Module, pointer: Value) -> usize {
    usize::from(module.address_space(pointer) == GROUP_SHARED_SPACE)
}

/// Making the banks.
impl Pointers {
    pub fn new(module: &mut Module, work: &mut Work) -> Result<Self, Diagnostic> {
        let demands = demands(module, work)?;
        let (addresses, group_of) = (std::mem::take(&mut work.addresses), std::mem::take(&mut work.group_of));
        let mut pointers = Self { addresses, group_of, groups: Vec::new(), numbers: FxHashMap::default() };
        let mut filled = Vec::new();
        for (group, demands) in work.groups.iter().zip(&demands) {
            let (mut by_kind, mut base) = ([None; 2], FIRST_NUMBER);
            for (kind, demand) in demands.iter().enumerate() {
                let members = group.variables.iter().copied().filter(|&variable| kind_of(module, variable) == kind);
                let layout = Layout::of(module, members, group.shows_addresses)?;
                base = base.next_multiple_of(layout.alignment);
                for &(variable, offset) in &layout.members {
                    pointers.numbers.insert(variable, module.const_i32((base + offset) as u32));
                }
                by_kind[kind] = demand.as_ref().and_then(|demand| Bank::create(module, &layout, demand, base as i64));
                base += layout.size.next_multiple_of(FIRST_NUMBER) + FIRST_NUMBER;
                filled.extend(by_kind[kind].map(|bank| (bank, layout)));
            }
            pointers.groups.push(Banks { by_kind, merged_alignment: group.merged_alignment });
        }
        for (bank, layout) in filled {
            initializer::initialize(module, &bank, &layout, &|module, pointer| {
                let address = Address::of(module, pointer);
                let start = pointers.numbers.get(&address.root).and_then(|&number| module.as_i64(number));
                start.unwrap_or(0).wrapping_add(address.offset)
            })?;
        }
        Ok(pointers)
    }
}

/// What each group's two banks must serve; `None` for a bank that nothing accesses.
fn demands(module: &Module, work: &mut Work) -> Result<Vec<[Option<Demand>; 2]>, Diagnostic> {
    let mut demands: Vec<[Option<Demand>; 2]> = work.groups.iter().map(|_| [None, None]).collect();
    for &inst in &work.accesses {
        let (access, transfer) = (Access::of(module, inst), Transfer::of(module, inst));
        if let Some(access) = access {
            values::check_size(module, access.ty).map_err(|error| error.at(module.span_of(inst)))?;
        }
        let ends = access.map(|access| (access.pointer, access.align)).into_iter();
        for (pointer, claimed) in ends.chain(transfer.iter().flat_map(Transfer::pointers)) {
            let address = work.addresses.of(module, pointer);
            let Some(&group) = work.group_of.get(&address.root) else { continue };
            let is_variable = variable_type(module, address.root).is_some();
            let root_alignment = if is_variable { perfect_alignment() } else { work.groups[group].merged_alignment };
            let alignment = alignment(module, &address, root_alignment, claimed);
            let first_kind = kind_of(module, if is_variable { address.root } else { pointer });
            let last_kind = if is_variable { first_kind } else { 1 };
            for demand in demands[group][first_kind..=last_kind].iter_mut().map(Option::get_or_insert_default) {
                demand.note_function(module.function_of(inst));
                if let Some(access) = access {
                    demand.note_value(module, access.ty, alignment);
                    demand.note_update(if access.is_update { module.types.store_size(access.ty) } else { 0 });
                } else if let Some(transfer) = transfer {
                    demand.note_alignment(alignment.min(known_factor(module, transfer.length)));
                }
            }
        }
    }
    Ok(demands)
}

/// Numbering.
impl Pointers {
    /// Computes with numbers wherever the program computes with pointers. Returns the results that change.
    pub fn number(&mut self, module: &mut Module, work: &mut Work) -> Vec<(InstId, Value)> {
        // Every number must exist before any is computed, since phis form cycles.
        let merges: Vec<_> = work.pointer_insts.iter().filter_map(|&inst| self.declare_number(module, inst)).collect();
        let mut stores = Vec::new();
        for slot in &mut work.accesses {
            if let Some(access) = Access::of(module, *slot).filter(|access| module.types.is_pointer(access.ty)) {
                work.pointer_insts.push(*slot);
                *slot = self.access_number(module, *slot, &access, &mut stores);
            }
        }
        for (store, pointer) in stores {
            let mut builder = Builder::before(module, store);
            let (number, ty) = (self.number_of(&mut builder, pointer), stored_type(&mut builder));
            let stored = builder.resize(number, ty, false);
            module.set_operand(store, 0, stored);
        }
        for (merge, number) in merges {
            self.compute_number(module, merge, number);
        }
        work.pointer_insts.iter().filter_map(|&inst| Some((inst, self.use_numbers(module, inst)?))).collect()
    }

    fn declare_number(&mut self, module: &mut Module, inst: InstId) -> Option<(InstId, InstId)> {
        let (op, zero) = (module[inst].op, module.const_i32(0));
        let operands: SmallVec<[Value; 3]> = match op {
            Op::Phi => SmallVec::new(),
            Op::Select => [module.operand(inst, 0), zero, zero].into(),
            Op::Freeze | Op::Cast(CastOp::IntToPtr) => SmallVec::from_elem(zero, 1),
            Op::Gep { .. } if self.group_of.contains_key(&inst.into()) => SmallVec::from_elem(zero, 1),
            _ => return None,
        };
        let op = if operands.len() == 1 { Op::Freeze } else { op };
        let number = Builder::before(module, inst).named_after(inst, ".at").insert(op, TypeId::I32, &operands);
        self.numbers.insert(inst.into(), number.into());
        Some((inst, number))
    }

    /// A load or store of a number in place of that of a pointer.
    fn access_number(
        &mut self,
        module: &mut Module,
        old: InstId,
        access: &Access,
        stores: &mut Vec<(InstId, Value)>,
    ) -> InstId {
        let mut builder = Builder::before(module, old);
        let ty = stored_type(&mut builder);
        if builder[old].ty == TypeId::VOID {
            let placeholder = builder.const_zero(ty);
            let store = builder.store(placeholder, access.pointer, Some(access.align));
            stores.push((store, builder.operand(old, 0)));
            return store;
        }
        let load = builder.named_after(old, ".at").load(ty, access.pointer, Some(access.align));
        self.numbers.insert(old.into(), builder.resize(load.into(), TypeId::I32, false));
        load
    }

    fn compute_number(&mut self, module: &mut Module, merge: InstId, number: InstId) {
        let mut builder = Builder::before(module, number);
        match builder[merge].op {
            Op::Phi => {
                // Two edges from one block must carry the same value.
                let mut by_block = FxHashMap::default();
                let entries: Vec<_> = builder.incoming(merge).collect();
                for (pointer, block) in entries {
                    let Some(last) = builder.terminator(block) else { continue };
                    builder.position = Position::Before(last);
                    let incoming = *by_block.entry(block).or_insert_with(|| self.number_of(&mut builder, pointer));
                    builder.add_incoming(number, incoming, block);
                }
            }
            Op::Gep { .. } => {
                let Some(mut step) = own_step(&builder, merge) else { return };
                let base = builder.operand(merge, 0);
                step.add_term(self.number_of(&mut builder, base), 1);
                let sum = add_up(&mut builder, &step.terms, step.offset);
                builder.set_operand(number, 0, sum);
            }
            Op::Cast(_) => {
                let integer = builder.resize(builder.operand(merge, 0), TypeId::I32, false);
                builder.set_operand(number, 0, integer);
            }
            op => {
                let operands = builder.operand_list(merge);
                for (place, pointer) in operands.into_iter().enumerate().skip(usize::from(op == Op::Select)) {
                    let input = self.number_of(&mut builder, pointer);
                    builder.set_operand(number, place, input);
                }
            }
        }
    }

    /// The result of a comparison of pointers, or of a cast of one to an integer.
    fn use_numbers(&mut self, module: &mut Module, inst: InstId) -> Option<Value> {
        let (op, ty, operands) = (module[inst].op, module[inst].ty, module.operand_list(inst));
        let builder = &mut Builder::before(module, inst);
        match op {
            Op::ICmp(predicate) => {
                let (left, right) = (self.number_of(builder, operands[0]), self.number_of(builder, operands[1]));
                Some(builder.icmp(predicate, left, right))
            }
            Op::Cast(CastOp::PtrToInt) => {
                let number = self.number_of(builder, operands[0]);
                Some(builder.resize(number, ty, false))
            }
            _ => None,
        }
    }

    fn number_of(&mut self, builder: &mut Builder, pointer: Value) -> Value {
        let address = self.numbered_address(builder, pointer);
        add_up(builder, &address.terms, address.offset)
    }

    /// The address with its root's number added to it.
    fn numbered_address(&mut self, module: &Module, pointer: Value) -> Address {
        let mut address = self.addresses.of(module, pointer);
        if let Some(&number) = self.numbers.get(&address.root) {
            match module.as_i64(number) {
                Some(start) => address.offset = address.offset.wrapping_add(start),
                None => address.terms.push(Term { index: number, stride: 1 }),
            }
        }
        address
    }
}

/// The integer that takes a pointer's place in memory.
fn stored_type(module: &mut Module) -> TypeId {
    module.types.int(module.types.data_layout().pointer_bits())
}

/// Following pointers.
impl Pointers {
    pub fn target(&mut self, builder: &mut Builder, pointer: Value, claimed: Align) -> Target {
        let own = self.addresses.of(builder, pointer);
        let Some(&group) = self.group_of.get(&own.root) else {
            return Target::One(Location::Foreign { pointer, align: claimed });
        };
        let Banks { by_kind, merged_alignment } = self.groups[group];
        let is_variable = variable_type(builder, own.root).is_some();
        let known = variable_alignment(builder, &own, if is_variable { perfect_alignment() } else { merged_alignment });
        let address = self.numbered_address(builder, pointer);
        let location = |bank: Option<Bank>| match bank {
            Some(bank) => {
                let address = Address { offset: address.offset.wrapping_sub(bank.base), ..address.clone() };
                Location::InBank { bank, address, known, claimed }
            }
            None => Location::Nowhere,
        };
        match by_kind {
            _ if is_variable => Target::One(location(by_kind[kind_of(builder, own.root)])),
            [Some(private), Some(shared)] if kind_of(builder, pointer) == 0 => {
                let (number, first_shared) =
                    (self.number_of(builder, pointer), builder.const_int(TypeId::I32, shared.base));
                let is_shared = builder.icmp(IntPredicate::Uge, number, first_shared);
                Target::Either { is_shared, shared: location(Some(shared)), private: location(Some(private)) }
            }
            [private, shared] => Target::One(location(shared.or(private))),
        }
    }
}
