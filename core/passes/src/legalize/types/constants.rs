//! Works out the constant expressions that LLVM leaves unfolded: bitcasts that change the number of lanes, and
//! whatever is built on them.

use dixel_ir::{Builder, CastOp, Constant, FuncId, InstId, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::composites::regroup;

pub(super) fn may_fold(module: &Module, inst: InstId) -> bool {
    module.operands(inst).any(|operand| is_candidate(module, operand))
}

pub(super) fn fold_operands(module: &mut Module, function: FuncId) {
    let mut folded = FxHashMap::default();
    for inst in module.function_insts(function).filter(|&inst| may_fold(module, inst)).collect::<Vec<_>>() {
        for (index, operand) in module.operand_list(inst).into_iter().enumerate() {
            let plain = fold(&mut Builder::before(module, inst), operand, &mut folded);
            if plain != operand {
                module.set_operand(inst, index, plain);
            }
        }
    }
}

fn is_candidate(module: &Module, value: Value) -> bool {
    module.constant_depth(value) > 0 && !module.names_global(value)
}

fn fold(builder: &mut Builder, value: Value, folded: &mut FxHashMap<Value, Value>) -> Value {
    if !is_candidate(builder, value) {
        return value;
    }
    if let Some(&known) = folded.get(&value) {
        return known;
    }
    let operands: Vec<_> =
        builder.operands_of(value).into_iter().map(|operand| fold(builder, operand, folded)).collect();
    let ty = builder.type_of(value);
    let plain = match builder.constant(value) {
        Some(Constant::Expr(expression)) => {
            let (op, flags) = (expression.op, expression.flags);
            let cast = if op == Op::Cast(CastOp::BitCast) { bitcast(builder, operands[0], value) } else { None };
            cast.unwrap_or_else(|| builder.const_expr(op, flags, ty, &operands))
        }
        _ => builder.const_aggregate(ty, operands),
    };
    folded.insert(value, plain);
    plain
}

/// `source` at the type of `like`, if it is made of plain numbers.
fn bitcast(builder: &mut Builder, source: Value, like: Value) -> Option<Value> {
    let (from, to) = (builder.type_of(source), builder.type_of(like));
    let lanes = match builder.types.lanes(from) {
        Some(count) => (0..count).map(|lane| builder.const_element(source, lane.into())).collect::<Option<_>>()?,
        None => vec![source],
    };
    if lanes.iter().any(|&lane| builder.constant_depth(lane) > 0) {
        return None;
    }
    let lanes = regroup(builder, &lanes, to)?;
    Some(if builder.types.is_vector(to) { builder.const_aggregate(to, lanes) } else { lanes[0] })
}
