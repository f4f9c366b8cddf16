//! Reading, writing and copying places of every kind.

use dixel_ir::analysis::known_bits::low_bits;
use dixel_ir::{self as ir, BinOp, Intrinsic, Value};
use smallvec::SmallVec;

use super::Emitter;
use super::place::{Place, Root};
use super::types::scalar_type;
use crate::layout::Bits;
use crate::types::Scalar;

/// What an atomic operation works on.
pub enum AtomicTarget {
    /// A pointer into group-shared memory.
    Shared(Value),
    /// An element and an offset in it, a byte address, or a texel's coordinates.
    Resource { handle: Value, coordinates: SmallVec<[Value; 4]> },
}

impl Emitter<'_> {
    /// The value of a number, vector, matrix or object.
    pub(super) fn load(&mut self, place: &Place) -> Value {
        if let Some(bits) = place.bits {
            return self.load_bits(place, bits);
        }
        match place.root {
            Root::Value(value) => self.select_lanes(value, place),
            Root::Memory(pointer) => self.load_memory(pointer, place),
            Root::Uniform(variable) if self.types.as_object(place.ty).is_some() => self.bound_handle(variable, place),
            Root::Port(port) => self.load_port(port, place),
            Root::Nothing => self.poison(place),
            _ if self.types.as_object(place.ty).is_some() => {
                self.error(format!("a buffer cannot hold a '{}'", self.types.name(place.ty)));
                self.poison(place)
            }
            Root::Uniform(variable) => self.load_member(variable, place),
            Root::Constants { handle, is_texture } => self.load_rows(handle, is_texture, 0, place),
            Root::Raw { .. } => self.load_raw(place),
            Root::Texel { .. } | Root::Fetched(_) => self.load_texel(place),
        }
    }

    pub(super) fn poison(&mut self, place: &Place) -> Value {
        let ty = self.value_type(place.ty);
        self.ir.poison(if ty == ir::TypeId::VOID { ir::TypeId::I32 } else { ty })
    }

    pub(super) fn store(&mut self, place: &Place, value: Value) {
        if let Some(bits) = place.bits {
            return self.store_bits(place, bits, value);
        }
        match place.root {
            Root::Memory(pointer) => self.store_memory(pointer, place, value),
            Root::Port(port) => self.store_port(port, place, value),
            Root::Raw { kind, .. } | Root::Texel { kind, .. } if kind.is_uav() => match place.root {
                _ if self.types.as_object(place.ty).is_some() => {
                    self.error(format!("a buffer cannot hold a '{}'", self.types.name(place.ty)));
                }
                Root::Raw { .. } => self.store_raw(place, value),
                _ => self.store_texel(&[(place.clone(), value)]),
            },
            Root::Nothing => {}
            _ => self.error("this writes to a value that can only be read"),
        }
    }

    /// Copies between places of the same type.
    pub(super) fn copy(&mut self, to: &Place, from: &Place) {
        if !self.is_aggregate(to.ty) {
            let value = self.load(from);
            return self.store(to, value);
        }
        let contents = self.contents(to.ty);
        if self.is_private(to) && self.is_private(from) && !contents.has_resource() && !to.is_precise {
            let (ty, target, source) = (self.memory_type(to.ty), self.address(to), self.address(from));
            let size = self.ir.types.alloc_size(ty);
            if size > 0 && target != source {
                let args = [target, source, self.ir.const_i32(size as u32), self.ir.const_bool(false)];
                let call = self.ir.call_intrinsic(Intrinsic::Memcpy, ir::TypeId::VOID, &args);
                self.promise_alignment(call, ty);
            }
            return;
        }
        // Everything is read first, so that reads of one row or element are not parted by writes.
        let (mut sources, mut targets) = (self.leaves(from), self.leaves(to));
        if is_in_words(to) && is_in_words(from) {
            sources.iter_mut().chain(&mut targets).for_each(|leaf| self.take_bools_for_words(leaf));
        }
        let values: Vec<Value> = sources.iter().map(|leaf| self.load(leaf)).collect();
        self.store_leaves(targets.into_iter().zip(values).collect());
    }

    /// A struct or an array is copied as memory, so its bools keep the words that an application gave them.
    fn take_bools_for_words(&mut self, leaf: &mut Place) {
        if let (Some((Scalar::Bool, shape)), None) = (self.types.as_numeric(leaf.ty), leaf.bits) {
            leaf.ty = self.types.numeric(Scalar::Uint, shape);
            leaf.whole = leaf.ty;
        }
    }

    /// Stores to the leaves of one place. A texel is written once, and not once for each leaf.
    pub(super) fn store_leaves(&mut self, stores: Vec<(Place, Value)>) {
        let is_in_texel = |leaf: &Place| matches!(leaf.root, Root::Texel { .. }) && leaf.bits.is_none();
        if stores.iter().all(|(leaf, _)| is_in_texel(leaf) && !leaf.is_read_only()) {
            return self.store_texel(&stores);
        }
        stores.iter().for_each(|(leaf, value)| self.store(leaf, *value));
    }

    /// What a place holds now, whatever is written to it later.
    pub(super) fn snapshot(&mut self, place: &Place) -> Place {
        if place.root == Root::Nothing {
            return place.clone();
        }
        if !self.is_aggregate(place.ty) {
            return Place::of_value(place.ty, self.load(place));
        }
        let copy = self.temporary(place.ty, "copy");
        self.copy(&copy, place);
        copy
    }

    /// `None` unless the place is one number in group-shared memory or in a resource that can be written.
    pub(super) fn atomic_target(&mut self, place: &Place) -> Option<AtomicTarget> {
        let (&[lane], None) = (&*self.lanes_of(place), place.bits) else { return None };
        match place.root {
            Root::Memory(pointer) if !self.is_private(place) => {
                Some(AtomicTarget::Shared(self.memory_address(pointer, place, Some(lane))))
            }
            _ if place.is_read_only() => None,
            Root::Raw { handle, kind, .. } => {
                let offset = self.raw_lane_offset(place, lane);
                let coordinates = self.raw_coordinates(place, &offset);
                let count = if kind.is_structured() { 2 } else { 1 };
                Some(AtomicTarget::Resource { handle, coordinates: coordinates[..count].into() })
            }
            Root::Texel { handle, coordinate, .. } if self.texel_lanes(place.root_type) == 1 => {
                Some(AtomicTarget::Resource { handle, coordinates: self.lanes(coordinate).into_iter().collect() })
            }
            _ => None,
        }
    }

    fn load_bits(&mut self, place: &Place, bits: Bits) -> Value {
        let mut value = self.load(&unit_of(place));
        let scalar = self.numeric(place.ty).0;
        let room = self.numeric(place.whole).0.bits() - bits.width;
        if scalar.is_signed() {
            value = self.shifted(BinOp::Shl, value, room - bits.shift);
            value = self.shifted(BinOp::AShr, value, room);
        } else {
            value = self.shifted(BinOp::LShr, value, bits.shift);
            if bits.shift < room {
                value = self.ir.binary_int(BinOp::And, value, low_bits(bits.width) as i64);
            }
        }
        let value = self.ir.resize(value, scalar_type(scalar), scalar.is_signed());
        self.splat(value, place.lanes.len().max(1) as u32)
    }

    fn store_bits(&mut self, place: &Place, bits: Bits, value: Value) {
        let unit = unit_of(place);
        let old = self.load(&unit);
        let ty = self.ir.type_of(old);
        let value = self.ir.resize(value, ty, self.types.scalar(place.ty).is_some_and(|scalar| scalar.is_signed()));
        let value = self.ir.binary_int(BinOp::And, value, low_bits(bits.width) as i64);
        let value = self.shifted(BinOp::Shl, value, bits.shift);
        let others = self.ir.binary_int(BinOp::And, old, !(low_bits(bits.width) << bits.shift) as i64);
        let new = self.ir.binary(BinOp::Or, others, value);
        self.store(&unit, new);
    }

    pub(super) fn shifted(&mut self, op: BinOp, value: Value, count: u32) -> Value {
        if count == 0 { value } else { self.ir.binary_int(op, value, count.into()) }
    }
}

/// Whether a bool is a word there.
fn is_in_words(place: &Place) -> bool {
    matches!(place.root, Root::Memory(_) | Root::Uniform(_) | Root::Constants { .. } | Root::Raw { .. })
}

/// The integer that holds a bit-field.
fn unit_of(place: &Place) -> Place {
    Place { ty: place.whole, lanes: Vec::new(), bits: None, ..place.clone() }
}
