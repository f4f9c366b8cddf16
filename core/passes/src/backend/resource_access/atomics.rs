//! `atomicrmw` and `cmpxchg` on a resource.

use dixel_ir::{BinOp, Builder, Diagnostic, InstId, IntPredicate, Intrinsic, Op, RmwOp, TypeId, Value};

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
}

impl Place {
    pub fn new(builder: &mut Builder, handle: Value, given: impl IntoIterator<Item = Value>) -> Self {
        let mut coordinates = [builder.poison(TypeId::I32); 3];
        coordinates.iter_mut().zip(given).for_each(|(slot, coordinate)| *slot = coordinate);
        Self { handle, coordinates }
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
        let Op::AtomicRmw { op, .. } = builder[atomic].op else { return self.compare_exchange(builder, atomic) };
        let code =
            AtomicCode::of(op).ok_or_else(|| Diagnostic::error(format!("DXIL has no atomic '{}'", op.name())))?;
        let mut value = builder.bitcast(operand, integer);
        if op == RmwOp::Sub {
            let zero = builder.const_zero(integer);
            value = builder.binary(BinOp::Sub, zero, value);
        }
        let (old, ty) = (self.update(builder, code, value), builder[atomic].ty);
        Ok(builder.bitcast(old, ty))
    }

    fn compare_exchange(&self, builder: &mut Builder, atomic: InstId) -> Result<Value, Diagnostic> {
        let (expected, replacement) = (builder.operand(atomic, 1), builder.operand(atomic, 2));
        let ([x, y, z], ty, result_type) = (self.coordinates, builder.type_of(expected), builder[atomic].ty);
        if !builder.is_poison(z) {
            return Err(Diagnostic::error("compare-exchange is not supported on a texture with three coordinates"));
        }
        let args = [self.handle, x, y, expected, replacement];
        let old = builder.call_intrinsic(Intrinsic::DxResourceAtomicCompareExchange, ty, &args).into();
        let (succeeded, result) = (builder.icmp(IntPredicate::Eq, old, expected), builder.poison(result_type));
        let result = builder.insert_value(result, old, &[0]);
        Ok(builder.insert_value(result, succeeded, &[1]))
    }
}
