//! Branches and loops in the middle of a block. Each leaves the builder in front of the instruction it started at.

use dixel_ir::{BinOp, BlockId, Builder, IntPredicate, Position, TypeId, Value};

/// Splits the block at the builder. Returns the head, which lacks a terminator, and the tail.
fn split(builder: &mut Builder) -> Option<(BlockId, BlockId)> {
    let Position::Before(next) = builder.position else { return None };
    builder.split_block(next, "")
}

/// Fills a new block, placed after `previous`, that goes on to `next`. Returns its first and last block.
fn fill_block<T>(
    builder: &mut Builder,
    previous: BlockId,
    next: BlockId,
    emit: impl FnOnce(&mut Builder) -> T,
) -> (BlockId, BlockId, T) {
    let first = builder.insert_block_after(previous, "");
    builder.position = Position::End(first);
    let jump = builder.jump(next);
    builder.position = Position::Before(jump);
    let result = emit(builder);
    (first, builder[jump].block.unwrap_or(first), result)
}

/// Emits both arms of an `if`, and merges their results.
pub(crate) fn choose(
    builder: &mut Builder,
    condition: Value,
    emit: &mut dyn FnMut(&mut Builder, bool) -> Option<Value>,
) -> Option<Value> {
    let resume = builder.position;
    let (head, tail) = split(builder)?;
    let (then, then_end, if_true) = fill_block(builder, head, tail, |builder| emit(builder, true));
    let (otherwise, otherwise_end, if_false) = fill_block(builder, then_end, tail, |builder| emit(builder, false));
    builder.position = Position::End(head);
    builder.branch(condition, then, otherwise);
    builder.position = resume;
    let (if_true, if_false) = (if_true?, if_false?);
    let merged = builder.phi(builder.type_of(if_true));
    builder.add_incoming(merged, if_true, then_end);
    builder.add_incoming(merged, if_false, otherwise_end);
    Some(merged.into())
}

/// A loop over one variable. `step` gives its next value and whether to go round again.
///
/// The loop is entered if `enter` is true, or always without one.
pub(crate) fn repeat(
    builder: &mut Builder,
    enter: Option<Value>,
    first: Value,
    step: &mut dyn FnMut(&mut Builder, Value) -> (Value, Value),
) {
    let resume = builder.position;
    let Some((head, tail)) = split(builder) else { return };
    let (body, latch, (variable, (next, again))) = fill_block(builder, head, tail, |builder| {
        let variable = builder.phi(builder.type_of(first));
        (variable, step(builder, variable.into()))
    });
    builder.add_incoming(variable, first, head);
    builder.add_incoming(variable, next, latch);
    if let Some(jump) = builder.terminator(latch) {
        builder.set_operands(jump, &[again, body.into(), tail.into()]);
    }
    builder.position = Position::End(head);
    match enter {
        Some(enter) => builder.branch(enter, body, tail),
        None => builder.jump(body),
    };
    builder.position = resume;
}

/// Emits `body` for each number below `count`.
pub(crate) fn count_up(builder: &mut Builder, count: Value, body: &mut dyn FnMut(&mut Builder, Value)) {
    let zero = builder.const_zero(TypeId::I32);
    let enter =
        builder.as_u32(count).is_none_or(|count| count == 0).then(|| builder.icmp(IntPredicate::Ne, count, zero));
    repeat(builder, enter, zero, &mut |builder, index| {
        body(builder, index);
        let next = builder.binary_int(BinOp::Add, index, 1);
        (next, builder.icmp(IntPredicate::Ult, next, count))
    });
}
