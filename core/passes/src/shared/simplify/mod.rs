//! Rules that find an instruction's result among the values that exist already, or as a constant.

mod arithmetic;
mod constants;
mod lanes;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{FuncId, InstId, Module, Op, Value};

pub(crate) use self::constants::fold;
use super::behaviour::is_unused;
use super::edges::only_incoming;
use crate::Context;

/// A result, and the name of the rule that found it.
pub(crate) type Simplified = Option<(Value, &'static str)>;

/// What `inst` would give with these operands.
pub(crate) fn simplify_with(module: &mut Module, inst: InstId, operands: &[Value]) -> Simplified {
    if let Some(constant) = fold(module, inst, operands) {
        return Some((constant, "an operation on constants is a constant"));
    }
    let (op, ty, flags) = (module[inst].op, module[inst].ty, module[inst].flags);
    match (op, operands) {
        (Op::Binary(op), &[left, right]) => {
            let (left, right) = if op.is_commutative() && left.is_constant() { (right, left) } else { (left, right) };
            match op.is_float() {
                true => arithmetic::float_binary(module, op, flags, left, right),
                false => arithmetic::int_binary(module, op, left, right),
            }
        }
        (Op::FNeg, &[value]) => arithmetic::negation(module, value),
        (Op::ICmp(predicate), &[left, right]) => arithmetic::int_compare(module, predicate, ty, left, right),
        (Op::Cast(cast), &[value]) => arithmetic::cast(module, cast, value, ty),
        (Op::Select, &[condition, if_true, if_false]) => arithmetic::select(module, condition, if_true, if_false),
        (Op::Call(_), [args @ .., _]) => arithmetic::call(module, inst, args),
        (Op::Gep { .. }, &[pointer, ref indices @ ..]) => {
            let stays =
                module.type_of(pointer) == ty && indices.len() < 2 && indices.iter().all(|&at| module.is_zero(at));
            stays.then_some((pointer, "an offset of zero changes nothing"))
        }
        _ => lanes::simplify(module, op, ty, operands),
    }
}

/// What a reachable instruction can be replaced with.
pub(crate) fn simplify(module: &mut Module, inst: InstId) -> Simplified {
    let found = match module[inst].op {
        Op::Phi => phi(module, inst),
        Op::Store { .. } | Op::Br | Op::Switch | Op::Ret | Op::Alloca { .. } => None,
        _ => simplify_with(module, inst, &module.operand_list(inst)),
    };
    found.filter(|&(value, _)| value != inst.into())
}

fn phi(module: &Module, phi: InstId) -> Simplified {
    if let Some(value) = only_incoming(module, phi) {
        return Some((value, "a phi of one value is that value"));
    }
    let values = module.incoming(phi).map(|(value, _)| value);
    let mut defined = values.filter(|&value| value != phi.into() && !module.is_undefined(value));
    let first = defined.next()?;
    let is_everywhere = first.as_inst().is_none_or(|inst| {
        module[inst].block == module.function_of(inst).and_then(|function| module.entry_block(function))
    });
    (is_everywhere && defined.all(|value| value == first)).then_some((first, "undef may be the phi's other value"))
}

/// Simplifies each reachable instruction after its operands, and again if one of those changes later.
pub(crate) fn simplify_function(module: &mut Module, context: &mut Context, function: FuncId) {
    erase_unreachable_blocks(module, function);
    let mut again = Vec::new();
    for block in reverse_post_order(module, function) {
        let mut next = module.first_inst(block);
        while let Some(inst) = next {
            next = module.next_inst(inst);
            match simplify(module, inst) {
                Some((value, rule)) => context.replace(module, rule, inst, value),
                None if module[inst].op == Op::Phi => again.push(inst),
                None => {}
            }
        }
    }
    again.reverse();
    while let Some(inst) = again.pop() {
        if !module.is_erased(inst)
            && let Some((value, rule)) = simplify(module, inst)
        {
            again.extend(module.users(inst));
            context.replace(module, rule, inst, value);
        }
    }
    erase_unused(module, context, module.function_insts(function).collect());
}

/// Erases those of `candidates` that nothing uses, last first, and whatever dies with them.
pub(crate) fn erase_unused(module: &mut Module, context: &mut Context, mut candidates: Vec<InstId>) {
    while let Some(inst) = candidates.pop() {
        if !module.is_erased(inst) && is_unused(module, inst) {
            candidates.extend(module.operands(inst).filter_map(Value::as_inst));
            context.erase(module, "nothing uses the result", inst);
        }
    }
}
