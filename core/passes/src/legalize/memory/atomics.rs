//! `atomicrmw` and `cmpxchg`. DXIL has some of them, on whole integers in group-shared memory.

use dixel_ir::{Align, BinOp, Builder, InstId, IntPredicate, Op, TypeId, Value};

use super::cells::{Cell, Cursor, Place, SEQUENTIAL};
use super::values::{self, from_bits, to_bits};
use crate::shared::control;
use crate::shared::updates::{is_native_update, updated};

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
