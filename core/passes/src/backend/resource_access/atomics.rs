//! `atomicrmw` and `cmpxchg` on a resource.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::{BinOp, Builder, Diagnostic, InstId, IntPredicate, Intrinsic, Op, RmwOp, TypeId, Value};
use smallvec::SmallVec;

use crate::shared::control;
use crate::shared::updates::updated;

/// The operations of `dx.op.atomicBinOp`, in the order of their numbers.
#[derive(Clone, Copy)]
pub(super) enum AtomicCode {
    Add,
    And,
    Or,
    Xor,
    SignedMin,
    SignedMax,
    UnsignedMin,
    UnsignedMax,
    Exchange,
}

impl AtomicCode {
    fn of(op: RmwOp) -> Option<Self> {
        Some(match op {
            RmwOp::Add | RmwOp::Sub => Self::Add,
            RmwOp::And => Self::And,
            RmwOp::Or => Self::Or,
            RmwOp::Xor => Self::Xor,
            RmwOp::Min => Self::SignedMin,
            RmwOp::Max => Self::SignedMax,
            RmwOp::UMin => Self::UnsignedMin,
            RmwOp::UMax => Self::UnsignedMax,
            RmwOp::Xchg => Self::Exchange,
            _ => return None,
        })
    }
}

/// A word in a resource.
pub(super) struct Place {
    handle: Value,
    /// Those that the resource does not have are poison.
    coordinates: [Value; 3],
    count: usize,
}

impl Place {
    pub fn new(builder: &mut Builder, handle: Value, given: impl IntoIterator<Item = Value>) -> Self {
        let mut coordinates = [builder.poison(TypeId::I32); 3];
        let given = SmallVec::<[Value; 3]>::from_iter(given.into_iter().take(3));
        coordinates[..given.len()].copy_from_slice(&given);
        Self { handle, coordinates, count: given.len() }
    }

    /// Gives the old value.
    pub fn update(&self, builder: &mut Builder, code: AtomicCode, value: Value) -> Value {
        let (code, [x, y, z], ty) = (builder.const_i32(code as u32), self.coordinates, builder.type_of(value));
        builder.call_intrinsic(Intrinsic::DxResourceAtomicBinop, ty, &[self.handle, code, x, y, z, value]).into()
    }

    /// Does here what `atomic` does at its pointer, and gives its result.
    pub fn perform(&self, builder: &mut Builder, atomic: InstId) -> Result<Value, Diagnostic> {
        let operand = builder.operand(atomic, 1);
        let integer = match builder.type_of(operand) {
            TypeId::I32 | TypeId::FLOAT => TypeId::I32,
            TypeId::I64 | TypeId::DOUBLE => TypeId::I64,
            _ => return Err(Diagnostic::error("DXIL has atomic operations on 32-bit and 64-bit numbers only")),
        };
        let Op::AtomicRmw { op, .. } = builder[atomic].op else { return Ok(self.compare_exchange(builder, atomic)) };
        let Some(code) = AtomicCode::of(op) else { return Ok(self.exchange_in_loop(builder, atomic, integer)) };
        let mut value = builder.bitcast(operand, integer);
        if op == RmwOp::Sub {
            let zero = builder.const_zero(integer);
            value = builder.binary(BinOp::Sub, zero, value);
        }
        let (old, ty) = (self.update(builder, code, value), builder[atomic].ty);
        Ok(builder.bitcast(old, ty))
    }

    fn compare_exchange(&self, builder: &mut Builder, atomic: InstId) -> Value {
        let (expected, result_type) = (builder.operand(atomic, 1), builder[atomic].ty);
        let old = self.swap_if(builder, expected, builder.operand(atomic, 2));
        let (succeeded, result) = (builder.icmp(IntPredicate::Eq, old, expected), builder.poison(result_type));
        let result = builder.insert_value(result, old, &[0]);
        builder.insert_value(result, succeeded, &[1])
    }

    /// Swaps in the updated word, again and again until no other thread has changed it meanwhile. Gives the old value.
    fn exchange_in_loop(&self, builder: &mut Builder, atomic: InstId, integer: TypeId) -> Value {
        // A wrong guess costs one more turn, as a load would.
        let guess = builder.const_zero(integer);
        let (mut old, ty) = (guess, builder[atomic].ty);
        control::repeat(builder, None, guess, &mut |builder, expected| {
            old = builder.bitcast(expected, ty);
            let new = updated(builder, atomic, old);
            let bits = builder.bitcast(new, integer);
            let found = self.swap_if(builder, expected, bits);
            (found, builder.icmp(IntPredicate::Ne, found, expected))
        });
        old
    }

    /// Gives the old value. LLVM's intrinsic has only two coordinates.
    fn swap_if(&self, builder: &mut Builder, expected: Value, replacement: Value) -> Value {
        let ([x, y, z], ty) = (self.coordinates, builder.type_of(expected));
        if self.count > 2 {
            let args = [self.handle, x, y, z, expected, replacement];
            return derived::call(builder, DxilOp::AtomicCompareExchange, ty, &args).into();
        }
        let args = [self.handle, x, y, expected, replacement];
        builder.call_intrinsic(Intrinsic::DxResourceAtomicCompareExchange, ty, &args).into()
    }
}
