//! Places in variables: private ones and group-shared ones.

use dixel_ir::{self as ir, AttrKind, AttrList, Attribute, CallInfo, Flags, InstId, Op, Value};
use smallvec::{SmallVec, smallvec};

use super::Emitter;
use super::place::{Lane, Place, Root, Step};
use super::types::{memory_scalar, scalar_type};
use crate::layout::Packing;
use crate::types::TypeId;

impl Emitter<'_> {
    /// A new variable of the function at hand.
    pub(super) fn temporary(&mut self, ty: TypeId, name: &str) -> Place {
        let allocated = self.variable_type(ty);
        Place::in_memory(ty, self.in_prologue(|this| this.ir.named(name).alloca(allocated, None)))
    }

    /// The memory type, unless 32-bit addresses cannot reach all of it.
    pub(super) fn variable_type(&mut self, ty: TypeId) -> ir::TypeId {
        let in_memory = self.memory_type(ty);
        if self.ir.types.alloc_size(in_memory) > i32::MAX as u64 {
            self.error(format!("a variable of type '{}' is over the limit of 2 GiB", self.types.name(ty)));
        }
        in_memory
    }

    /// Whether the place is in memory that only this thread sees.
    pub(super) fn is_private(&self, place: &Place) -> bool {
        matches!(place.root, Root::Memory(pointer) if self.ir.address_space(pointer) == 0)
    }

    /// A pointer to a place. One that is not a whole value in memory is first copied there.
    pub(super) fn address(&mut self, place: &Place) -> Value {
        match place.root {
            Root::Memory(pointer) if place.lanes.is_empty() && place.bits.is_none() => {
                self.memory_address(pointer, place, None)
            }
            _ => {
                let copy = self.temporary(place.ty, "copy");
                self.copy(&copy, place);
                self.address(&copy)
            }
        }
    }

    /// The indices that lead from a variable to a place in it.
    pub(super) fn indices(&mut self, place: &Place) -> SmallVec<[Value; 6]> {
        let mut ty = place.root_type;
        let index = |&step: &Step| {
            let index = match step {
                Step::Element(index) => index,
                Step::Field(field) => {
                    let unit = self.unit_of(ty, field, Packing::Tight).0;
                    self.ir.const_i32(unit)
                }
            };
            ty = self.type_after(ty, step);
            index
        };
        place.steps.iter().map(index).collect()
    }

    pub(super) fn memory_address(&mut self, pointer: Value, place: &Place, lane: Option<Lane>) -> Value {
        let mut indices: SmallVec<[Value; 8]> = smallvec![self.ir.const_i32(0)];
        indices.extend(self.indices(place));
        if let Some(lane) = lane.filter(|_| self.numeric(place.whole).1.lanes() > 1) {
            indices.push(self.lane_number(place.whole, lane));
        }
        if indices.len() == 1 {
            return pointer;
        }
        let (source, name) = (self.memory_type(place.root_type), self.name_of(place));
        if name.is_empty() {
            self.ir.named_after(pointer, ".at");
        } else {
            self.ir.named(&name).named(".at");
        }
        self.ir.with_flags(Flags::INBOUNDS).gep(source, pointer, &indices)
    }

    /// Whether each component is accessed by itself. A plain variable is accessed whole, as a register would be.
    fn goes_by_lanes(&self, place: &Place) -> bool {
        let is_indexed = place.steps.iter().any(|step| matches!(step, Step::Element(index) if !index.is_constant()));
        let is_known = |lane: &Lane| lane.row.is_constant() && lane.column.is_constant();
        !place.lanes.is_empty() && (is_indexed || !self.is_private(place) || !place.lanes.iter().all(is_known))
    }

    pub(super) fn load_memory(&mut self, pointer: Value, place: &Place) -> Value {
        let scalar = self.numeric(place.whole).0;
        let stored = if let Some(constant) = self.constant_at(pointer, place) {
            self.select_lanes(constant, place)
        } else if self.goes_by_lanes(place) {
            let load = |&lane: &Lane| {
                let address = self.memory_address(pointer, place, Some(lane));
                self.ir.load(scalar_type(memory_scalar(scalar)), address, None).into()
            };
            let lanes: Vec<Value> = place.lanes.iter().map(load).collect();
            self.gather(&lanes)
        } else {
            let (ty, address) = (self.memory_type(place.whole), self.memory_address(pointer, place, None));
            let whole = self.ir.load(ty, address, None);
            self.select_lanes(whole.into(), place)
        };
        self.convert(stored, memory_scalar(scalar), scalar)
    }

    /// The constant that a place in a constant table holds, unless an index is not known.
    fn constant_at(&mut self, pointer: Value, place: &Place) -> Option<Value> {
        let table = self.ir.initializer(pointer.as_global().filter(|&global| self.ir[global].is_constant)?)?;
        if self.ir.type_of(table) != self.memory_type(place.root_type) {
            return None;
        }
        self.indices(place).into_iter().try_fold(table, |outer, index| {
            let index = self.ir.as_u64(index)?;
            self.ir.const_element(outer, index)
        })
    }

    pub(super) fn store_memory(&mut self, pointer: Value, place: &Place, value: Value) {
        let scalar = self.numeric(place.whole).0;
        let mut value = self.convert(value, scalar, memory_scalar(scalar));
        if self.goes_by_lanes(place) {
            for (&lane, value) in place.lanes.iter().zip(self.lanes(value)) {
                let address = self.memory_address(pointer, place, Some(lane));
                self.store_at(address, value, place);
            }
            return;
        }
        let address = self.memory_address(pointer, place, None);
        if !place.lanes.is_empty() && self.numeric(place.whole).1.lanes() > 1 {
            let ty = self.memory_type(place.whole);
            let old = self.ir.load(ty, address, None).into();
            value = place.lanes.iter().zip(self.lanes(value)).fold(old, |vector, (&lane, value)| {
                let number = self.lane_number(place.whole, lane);
                self.ir.insert_element(vector, value, number)
            });
        }
        self.store_at(address, value, place);
    }

    fn store_at(&mut self, address: Value, value: Value, place: &Place) {
        let store = self.ir.store(value, address, None);
        if place.is_precise {
            self.mark_precise(store);
        }
    }

    /// Says that both pointers of a copy are aligned for a `ty`.
    pub(super) fn promise_alignment(&mut self, copy: InstId, ty: ir::TypeId) {
        let Some(&info) = self.ir.call_info(copy) else { return };
        let alignment = Attribute::Int(AttrKind::Alignment, self.ir.types.abi_align(ty));
        let aligned = self.ir.attributes.set(vec![alignment]);
        let attributes = self.ir.attributes.list(AttrList { params: vec![aligned; 2], ..AttrList::EMPTY });
        let info = self.ir.intern_call(CallInfo { attributes, ..info });
        self.ir.set_op(copy, Op::Call(info));
    }
}
