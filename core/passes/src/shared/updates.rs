//! What `atomicrmw` and `cmpxchg` compute, for memory in which DXIL cannot do them in one step.

use dixel_ir::{BinOp, Builder, FloatPredicate, InstId, IntPredicate, Intrinsic, Op, RmwOp, TypeId, Value};

/// Whether DXIL has this atomic operation.
pub(crate) fn is_native_update(op: Op, ty: TypeId) -> bool {
    use RmwOp::*;
    matches!(ty, TypeId::I32 | TypeId::I64)
        && matches!(
            op,
            Op::CmpXchg { .. } | Op::AtomicRmw { op: Xchg | Add | Sub | And | Or | Xor | Max | Min | UMax | UMin, .. }
        )
}

/// What `inst` leaves in memory that held `old`.
pub(crate) fn updated(builder: &mut Builder, inst: InstId, old: Value) -> Value {
    use IntPredicate::{Eq, Sgt, Slt, Uge, Ugt, Ult};
    let (ty, operand) = (builder.type_of(old), builder.operand(inst, 1));
    let pick = |builder: &mut Builder, predicate, if_true, if_false| {
        let condition = builder.icmp(predicate, old, operand);
        builder.select(condition, if_true, if_false)
    };
    let Op::AtomicRmw { op, .. } = builder[inst].op else { return pick(builder, Eq, builder.operand(inst, 2), old) };
    let zero = builder.const_zero(ty);
    match op {
        RmwOp::Xchg => operand,
        RmwOp::Add => builder.binary(BinOp::Add, old, operand),
        RmwOp::Sub => builder.binary(BinOp::Sub, old, operand),
        RmwOp::And => builder.binary(BinOp::And, old, operand),
        RmwOp::Or => builder.binary(BinOp::Or, old, operand),
        RmwOp::Xor => builder.binary(BinOp::Xor, old, operand),
        RmwOp::FAdd => builder.binary(BinOp::FAdd, old, operand),
        RmwOp::FSub => builder.binary(BinOp::FSub, old, operand),
        RmwOp::Max => pick(builder, Sgt, old, operand),
        RmwOp::Min => pick(builder, Slt, old, operand),
        RmwOp::UMax => pick(builder, Ugt, old, operand),
        RmwOp::UMin => pick(builder, Ult, old, operand),
        RmwOp::FMax => builder.call_intrinsic(Intrinsic::Maxnum, ty, &[old, operand]).into(),
        RmwOp::FMin => builder.call_intrinsic(Intrinsic::Minnum, ty, &[old, operand]).into(),
        RmwOp::FMaximum => strict_extreme(builder, FloatPredicate::Ogt, BinOp::And, old, operand),
        RmwOp::FMinimum => strict_extreme(builder, FloatPredicate::Olt, BinOp::Or, old, operand),
        RmwOp::Nand => {
            let both = builder.binary(BinOp::And, old, operand);
            builder.binary_int(BinOp::Xor, both, -1)
        }
        RmwOp::UIncWrap => {
            let next = builder.binary_int(BinOp::Add, old, 1);
            pick(builder, Uge, zero, next)
        }
        RmwOp::UDecWrap => {
            let (previous, is_zero) = (builder.binary_int(BinOp::Sub, old, 1), builder.icmp(Eq, old, zero));
            let previous = builder.select(is_zero, operand, previous);
            pick(builder, Ugt, operand, previous)
        }
        RmwOp::USubCond | RmwOp::USubSat => {
            let difference = builder.binary(BinOp::Sub, old, operand);
            pick(builder, Uge, difference, if op == RmwOp::USubSat { zero } else { old })
        }
    }
}

/// The maximum or minimum that keeps a NaN, and tells zeros apart by combining their signs with `on_tie`.
fn strict_extreme(builder: &mut Builder, wins: FloatPredicate, on_tie: BinOp, a: Value, b: Value) -> Value {
    let ty = builder.type_of(a);
    let width = builder.types.bit_size(ty) as u32;
    let bits_type = builder.types.int(width);
    let [a_bits, b_bits] = [a, b].map(|number| builder.bitcast(number, bits_type));
    let tied = builder.binary(on_tie, a_bits, b_bits);
    let cases = [
        (wins, a),
        (FloatPredicate::Oeq, builder.bitcast(tied, ty)),
        (FloatPredicate::Uno, builder.binary(BinOp::FAdd, a, b)),
    ];
    cases.into_iter().fold(b, |otherwise, (predicate, result)| {
        let applies = builder.fcmp(predicate, a, b);
        builder.select(applies, result, otherwise)
    })
}
