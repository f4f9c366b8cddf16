//! `atomicrmw` and `cmpxchg`. DXIL has some of them, on whole integers in group-shared memory.

use dixel_ir::{Align, BinOp, Builder, FloatPredicate, InstId, IntPredicate, Intrinsic, Op, RmwOp, TypeId, Value};

use super::cells::{Cell, Cursor, Place, SEQUENTIAL};
use super::control;
use super::plain::is_native_update;
use super::values::{self, from_bits, to_bits};

/// Does `inst` at `place`, and gives its result.
pub(super) fn rewrite(builder: &mut Builder, place: &Place, inst: InstId) -> Value {
    let mut operands = builder.operand_list(inst);
    let ty = builder.type_of(operands[1]);
    let shared = match place {
        Place::InBank(cursor) if cursor.bank.is_shared => cursor.cell(builder).map(|cell| (cursor, cell)),
        _ => None,
    };
    let old = match shared {
        Some((cursor, cell)) if cursor.bank.cell == ty && is_native_update(builder[inst].op, ty) => {
            operands[0] = cell.address;
            return builder.copy(inst, &operands).into();
        }
        Some((cursor, cell)) => exchange_in_loop(builder, cursor, cell, inst, ty),
        // No other thread can see private memory.
        None => {
            let old = values::load(builder, place, ty);
            let new = updated(builder, inst, old);
            values::store(builder, place, new);
            old
        }
    };
    if !matches!(builder[inst].op, Op::CmpXchg { .. }) {
        return old;
    }
    let (succeeded, pair_type) = (builder.icmp(IntPredicate::Eq, old, operands[1]), builder[inst].ty);
    let pair = builder.poison(pair_type);
    let pair = builder.insert_value(pair, old, &[0]);
    builder.insert_value(pair, succeeded, &[1])
}

/// Swaps in the updated cell, again and again until no other thread has changed it meanwhile. Gives the old value.
fn exchange_in_loop(builder: &mut Builder, cursor: &Cursor, cell: Cell, inst: InstId, ty: TypeId) -> Value {
    let (cell_type, bytes) = (cursor.bank.cell, builder.types.store_size(ty).min(cursor.bank.cell_bytes));
    let pair_type = builder.types.literal_struct(&[cell_type, TypeId::I1], false);
    let align = Align::of(cursor.bank.cell_bytes);
    let exchange = Op::CmpXchg { align, success: SEQUENTIAL, failure: SEQUENTIAL.ordering, weak: false };
    let first = cursor.load_cell(builder, cell);
    let mut old = first;
    control::repeat(builder, None, first, &mut |builder, expected| {
        let lowered = cell.lower(builder, expected);
        old = from_bits(builder, lowered, ty);
        let new = updated(builder, inst, old);
        let mut contents = to_bits(builder, new, cell_type);
        if bytes < cursor.bank.cell_bytes {
            let (raised, others) = (cell.raise(builder, contents, bytes), cell.other_bytes(builder, bytes));
            let kept = builder.binary(BinOp::And, expected, others);
            contents = builder.binary(BinOp::Or, kept, raised);
        }
        let pair = builder.insert(exchange, pair_type, &[cell.address, expected, contents]).into();
        let found = builder.extract_value(pair, &[0]);
        (found, builder.icmp(IntPredicate::Ne, found, expected))
    });
    old
}

/// What `inst` leaves in memory that held `old`.
fn updated(builder: &mut Builder, inst: InstId, old: Value) -> Value {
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
