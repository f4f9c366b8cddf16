//! `atomicrmw` and `cmpxchg` on a resource.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::analysis::address::Addresses;
use dixel_ir::{
    AtomicOrdering, BinOp, Builder, Diagnostic, InstId, IntPredicate, Intrinsic, Module, Op, RmwOp, TypeId, Value,
};
use smallvec::SmallVec;

use crate::shared::buffers::gives_pointer;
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

/// The integer that an atomic operation on this type works on.
fn word_type(ty: TypeId) -> Option<TypeId> {
    match ty {
        TypeId::I32 | TypeId::FLOAT => Some(TypeId::I32),
        TypeId::I64 | TypeId::DOUBLE => Some(TypeId::I64),
        _ => None,
    }
}

/// Replaces each update that DXIL lacks by a loop, which swaps in the updated word until no other thread has changed
/// it meanwhile.
pub(super) fn expand_updates(module: &mut Module) -> Result<(), Diagnostic> {
    let is_lacking =
        |&inst: &InstId| matches!(module[inst].op, Op::AtomicRmw { op, .. } if AtomicCode::of(op).is_none());
    let (mut updates, mut addresses) = (Vec::from_iter(module.all_insts().filter(is_lacking)), Addresses::default());
    updates.retain(|&inst| {
        module.called_intrinsic(addresses.of(module, module.operand(inst, 0)).root).is_some_and(gives_pointer)
    });
    // The last goes first, since splitting a block costs as much as its tail is long.
    for update in updates.into_iter().rev() {
        let (pointer, ty) = (module.operand(update, 0), module[update].ty);
        let (Op::AtomicRmw { align, atomic, .. }, Some(word)) = (module[update].op, word_type(ty)) else { continue };
        module.check_growth(0).map_err(|error| error.at(module.span_of(update)))?;
        let exchange = Op::CmpXchg { align, success: atomic, failure: AtomicOrdering::Monotonic, weak: false };
        // A wrong guess costs one more turn, as a load would.
        let (guess, pair) = (module.const_zero(word), module.types.literal_struct(&[word, TypeId::I1], false));
        let mut old = guess;
        control::repeat(&mut Builder::before(module, update), None, guess, &mut |builder, expected| {
            old = builder.bitcast(expected, ty);
            let new = updated(builder, update, old);
            let bits = builder.bitcast(new, word);
            let result = builder.insert(exchange, pair, &[pointer, expected, bits]);
            let found = builder.extract_value(result.into(), &[0]);
            (found, builder.icmp(IntPredicate::Ne, found, expected))
        });
        module.replace_inst(update, old);
    }
    Ok(())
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
        let integer = word_type(builder.type_of(operand))
            .ok_or_else(|| Diagnostic::error("DXIL has atomic operations on 32-bit and 64-bit numbers only"))?;
        let Op::AtomicRmw { op, .. } = builder[atomic].op else { return Ok(self.compare_exchange(builder, atomic)) };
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

    fn compare_exchange(&self, builder: &mut Builder, atomic: InstId) -> Value {
        let (expected, result_type) = (builder.operand(atomic, 1), builder[atomic].ty);
        let old = self.swap_if(builder, expected, builder.operand(atomic, 2));
        let (succeeded, result) = (builder.icmp(IntPredicate::Eq, old, expected), builder.poison(result_type));
        let result = builder.insert_value(result, old, &[0]);
        builder.insert_value(result, succeeded, &[1])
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
