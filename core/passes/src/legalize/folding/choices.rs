//! A texel offset that is one of a few constants, as an optimizer leaves it when it merges the reads of two branches.
//!
//! Branching to a read for each would change which lanes take part in a derivative, so all the reads are made.

use dixel_ir::{BinOp, Builder, InstId, IntPredicate, Module, Op, Value};
use rustc_hash::FxHashSet;

use crate::shared::simplify::fold;

const MOST_CHOICES: usize = 16;
/// How many values may lie between an offset and its constants.
const MOST_STEPS: u32 = 256;

/// Replaces `call` by a copy for each constant that its operand at `place` can be, and a choice of their results.
pub(super) fn read_with_each(module: &mut Module, call: InstId, place: usize) {
    let (mut operands, mut steps) = (module.operand_list(call), MOST_STEPS);
    let offset = operands[place];
    let Some(constants) = constants_of(module, offset, &mut steps) else { return };
    let builder = &mut Builder::before(module, call);
    let read = |earlier: Option<Value>, constant: Value| {
        operands[place] = constant;
        let texel = builder.copy(call, &operands).into();
        Some(earlier.map_or(texel, |earlier| {
            let is_meant = equals(builder, offset, constant);
            builder.select(is_meant, texel, earlier)
        }))
    };
    if let Some(result) = constants.into_iter().fold(None, read) {
        module.take_name(result, call);
        module.replace_inst(call, result);
    }
}

/// Whether all the lanes that `constant` defines are those of `value`.
fn equals(builder: &mut Builder, value: Value, constant: Value) -> Value {
    let Some(lanes) = builder.types.lanes(builder.type_of(value)) else {
        return builder.icmp(IntPredicate::Eq, value, constant);
    };
    let always = builder.const_bool(true);
    (0..lanes).fold(always, |all, lane| {
        let wanted = builder.extract_lane(constant, lane);
        if builder.is_undefined(wanted) {
            return all;
        }
        let given = builder.extract_lane(value, lane);
        let same = builder.icmp(IntPredicate::Eq, given, wanted);
        if all == always { same } else { builder.binary(BinOp::And, all, same) }
    })
}

/// The constants that a value can be, through phis, selects and arithmetic on them.
fn constants_of(module: &mut Module, value: Value, steps: &mut u32) -> Option<Vec<Value>> {
    let (mut found, mut pending, mut seen) = (Vec::new(), vec![value], FxHashSet::default());
    while let Some(next) = pending.pop() {
        *steps = steps.checked_sub(1)?;
        let Some(inst) = next.as_inst() else {
            next.is_constant().then_some(())?;
            found.extend((next == value || !module.is_undefined(next)).then_some(next));
            continue;
        };
        let is_scalar_choice = |module: &Module| !module.types.is_vector(module.type_of(module.operand(inst, 0)));
        match module[inst].op {
            _ if !seen.insert(inst) => {}
            Op::Phi => pending.extend(module.incoming(inst).map(|(value, _)| value)),
            Op::Select if is_scalar_choice(module) => pending.extend(module.operands(inst).skip(1)),
            Op::Freeze => pending.push(module.operand(inst, 0)),
            Op::ICmp(_) | Op::FCmp(_) if is_scalar_choice(module) => {
                found.extend([false, true].map(|truth| module.const_bool(truth)));
            }
            _ => found.extend(results_of(module, inst, steps)?),
        }
    }
    let mut distinct = FxHashSet::default();
    found.retain(|&constant| distinct.insert(constant));
    (found.len() <= MOST_CHOICES).then_some(found)
}

/// What an instruction gives for every combination of its operands' constants.
fn results_of(module: &mut Module, inst: InstId, steps: &mut u32) -> Option<Vec<Value>> {
    let mut combinations = vec![Vec::new()];
    for operand in module.operand_list(inst) {
        let constants = constants_of(module, operand, steps)?;
        let extend = |before: &Vec<Value>| Vec::from_iter(constants.iter().map(|&next| [before, &[next][..]].concat()));
        combinations = combinations.iter().flat_map(extend).collect();
        (combinations.len() <= MOST_CHOICES).then_some(())?;
    }
    combinations.iter().map(|operands| fold(module, inst, operands)).collect()
}
