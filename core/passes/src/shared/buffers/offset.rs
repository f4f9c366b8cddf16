//! A byte offset into a resource, and the arithmetic that turns it into indices.

use dixel_ir::analysis::address::{Address, Term};
use dixel_ir::{Align, BinOp, Builder, Value};
use smallvec::{SmallVec, smallvec};

use crate::shared::sums::add_up;

/// No access needs a coarser alignment than a constant buffer's row.
const COARSEST_GRAIN: u64 = 16;

/// `constant + terms`, in bytes.
#[derive(Clone)]
pub(crate) struct Offset {
    pub constant: i64,
    terms: SmallVec<[Term; 2]>,
    /// A power of two that divides the sum of the terms.
    grain: u64,
}

impl Offset {
    pub fn constant(constant: i64) -> Self {
        Self::new(constant, SmallVec::new())
    }

    pub fn of(address: &Address) -> Self {
        Self::new(address.offset, address.terms.clone())
    }

    /// An offset that is computed at run time and is a multiple of `grain`.
    pub fn computed(bytes: Value, grain: u64) -> Self {
        Self { constant: 0, terms: smallvec![Term { index: bytes, stride: 1 }], grain }
    }

    fn new(constant: i64, terms: SmallVec<[Term; 2]>) -> Self {
        let strides = terms.iter().fold(COARSEST_GRAIN, |bits, term| bits | term.stride as u64);
        Self { constant, terms, grain: Align::of(strides).bytes() }
    }

    /// Takes the word of an access that says how it is aligned, where the strides do not show it.
    pub fn assume_aligned(self, builder: &mut Builder, alignment: u64) -> Self {
        if self.grain >= alignment { self } else { Self::computed(self.bytes(builder), alignment) }
    }

    pub fn plus(&self, bytes: u64) -> Self {
        Self { constant: self.constant.wrapping_add(bytes as i64), ..self.clone() }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn grain(&self) -> u64 {
        self.grain
    }

    /// A power of two that divides the whole offset.
    pub fn alignment(&self) -> u64 {
        Align::of(self.grain | self.constant as u64).bytes()
    }

    pub fn is_aligned(&self, alignment: u64) -> bool {
        self.alignment() >= alignment
    }

    /// What is left of the constant part after whole `unit`s.
    pub fn remainder(&self, unit: u64) -> u64 {
        self.constant.rem_euclid(unit as i64) as u64
    }

    /// Whether every index moves by whole `unit`s.
    pub fn steps_by(&self, unit: u64) -> bool {
        self.terms.iter().all(|term| term.stride % unit as i64 == 0)
    }

    /// The start of the same element in an array whose stride is `to` instead of `from`, by which this must step.
    pub fn restride(&self, from: u64, to: u64) -> Self {
        let scale = |bytes: i64| bytes.div_euclid(from as i64).wrapping_mul(to as i64);
        Self::new(
            scale(self.constant),
            self.terms.iter().map(|&term| Term { stride: scale(term.stride), ..term }).collect(),
        )
    }

    /// The offset as an `i32`.
    pub fn bytes(&self, builder: &mut Builder) -> Value {
        add_up(builder, &self.terms, self.constant)
    }

    /// How many whole `unit`s, a power of two, the offset holds.
    pub fn in_units(&self, builder: &mut Builder, unit: u64) -> Value {
        if self.steps_by(unit) {
            return self.restride(unit, 1).bytes(builder);
        }
        let bytes = self.bytes(builder);
        builder.binary_int(BinOp::LShr, bytes, unit.trailing_zeros().into())
    }

    /// The start of the `unit` that the offset lies in, and how many bits into the unit it is.
    pub fn split(&self, builder: &mut Builder, unit: u64) -> (Self, Value) {
        if self.grain >= unit {
            let remainder = self.remainder(unit);
            return (self.plus(remainder.wrapping_neg()), builder.const_i32(remainder as u32 * 8));
        }
        let bytes = self.bytes(builder);
        let start = builder.binary_int(BinOp::And, bytes, -(unit as i64));
        let remainder = builder.binary_int(BinOp::And, bytes, unit as i64 - 1);
        (Self::computed(start, unit), builder.binary_int(BinOp::Shl, remainder, 3))
    }
}
