//! Reduces a pointer to a root object, a constant byte offset and scaled indices.
//!
//! Passes reason about memory in these terms, never from the shape of a GEP.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{CastOp, Module, Op, Type, TypeId, Value, limits, sign_extend};

/// `index * stride` bytes. The index is a signed integer of any width.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Term {
    pub index: Value,
    pub stride: i64,
}

/// `root + offset + terms`, in bytes.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Address {
    /// The first pointer that is not a GEP or a pointer cast: an alloca, global, argument, call, phi, select...
    pub root: Value,
    pub offset: i64,
    /// Each index once, in the order of first appearance from the root.
    pub terms: SmallVec<[Term; 2]>,
}

impl Address {
    pub fn new(root: Value) -> Self {
        Self { root, offset: 0, terms: SmallVec::new() }
    }

    /// Costs O(length of the chain of GEPs). To ask about many pointers, use [`Addresses`].
    pub fn of(module: &Module, pointer: Value) -> Self {
        Addresses::default().of(module, pointer)
    }

    /// The address after one more GEP, or `None` if an index is a vector or does not fit the type.
    pub fn step(&self, module: &Module, source: TypeId, indices: &[Value]) -> Option<Self> {
        let types = &module.types;
        let mut address = self.clone();
        let mut ty = source;
        for (place, &index) in indices.iter().enumerate() {
            if place > 0 && matches!(types[ty], Type::Struct(_)) {
                let field = module.as_u32(index)?;
                address.offset = address.offset.wrapping_add(*types.field_offsets(ty).get(field as usize)? as i64);
                ty = types.element(ty, field.into())?;
                continue;
            }
            // A vector's lanes are packed, whatever their alignment.
            let in_vector = place > 0 && types.is_vector(ty);
            if place > 0 {
                ty = types.element(ty, 0)?;
            }
            let stride = if in_vector { types.store_size(ty) } else { types.alloc_size(ty) } as i64;
            let width = types.int_bits(module.type_of(index))?;
            match module.as_bits(index) {
                Some(bits) => {
                    address.offset =
                        address.offset.wrapping_add((sign_extend(bits, width) as i64).wrapping_mul(stride));
                }
                None => address.add_term(index, stride),
            }
        }
        address.offset = sign_extend(address.offset as u128, types.data_layout().pointer_bits()) as i64;
        (address.terms.len() <= limits::ADDRESS_TERMS).then_some(address)
    }

    pub fn add_term(&mut self, index: Value, stride: i64) {
        match self.terms.iter_mut().find(|term| term.index == index) {
            Some(term) => term.stride = term.stride.wrapping_add(stride),
            None if stride != 0 => self.terms.push(Term { index, stride }),
            None => {}
        }
    }

    /// The offset from the root, if it is the same on every run.
    pub fn constant_offset(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.offset)
    }
}

/// Remembers addresses, so that asking about every pointer of a chain is linear.
///
/// An answer is stale once a GEP behind it, or one of its indices, is replaced.
#[derive(Default)]
pub struct Addresses {
    known: FxHashMap<Value, Address>,
}

impl Addresses {
    pub fn of(&mut self, module: &Module, pointer: Value) -> Address {
        let mut chain: SmallVec<[Value; 4]> = SmallVec::new();
        let mut base = pointer;
        while derives_pointer(module, base) && !self.known.contains_key(&base) {
            // Unreachable code may hold a cycle of GEPs, which ends at this entry.
            self.known.insert(base, Address::new(base));
            chain.push(base);
            base = module.operand_of(base, 0).unwrap_or(base);
        }
        let mut address = self.known.get(&base).cloned().unwrap_or_else(|| Address::new(base));
        for derived in chain.into_iter().rev() {
            if let Some(Op::Gep { source }) = module.op_of(derived) {
                let stepped = address.step(module, source, &module.operands_of(derived)[1..]);
                address = stepped.unwrap_or_else(|| Address::new(derived));
            }
            self.known.insert(derived, address.clone());
        }
        address
    }
}

/// Whether the value is a GEP or a cast of the pointer in its first operand.
pub fn derives_pointer(module: &Module, value: Value) -> bool {
    matches!(module.op_of(value), Some(Op::Gep { .. } | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast)))
        && module.types.is_pointer(module.type_of(value))
        && !module.is_erased(value)
}
