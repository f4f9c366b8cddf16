//! Rules that look through the building of vectors and aggregates.

use dixel_ir::{Module, Op, POISON_LANE, TypeId, Value};

use super::Simplified;

/// How many insertions and shuffles are looked through.
const STEPS: usize = 48;

pub(super) fn simplify(module: &mut Module, op: Op, ty: TypeId, operands: &[Value]) -> Simplified {
    match (op, operands) {
        (Op::ExtractElement, &[vector, index]) => {
            Some((lane_of(module, vector, module.as_u32(index)?)?, "a lane is what was put there"))
        }
        (Op::ExtractValue(path), &[mut aggregate]) => {
            for _ in 0..STEPS {
                let Some(insertion) = aggregate.as_inst() else { break };
                let Op::InsertValue(other) = module[insertion].op else { return None };
                if other == path {
                    return Some((module.operand(insertion, 1), "a field is what was put there"));
                } else if module[other].iter().zip(&module[path]).all(|(a, b)| a == b) {
                    return None;
                }
                aggregate = module.operand(insertion, 0);
            }
            Some((module.fold(op, Default::default(), ty, &[aggregate])?, "a field is what was put there"))
        }
        (Op::ShuffleVector(mask), &[first, second]) => {
            let is_identity =
                module.type_of(first) == ty && module[mask].iter().copied().eq(0..module[mask].len() as u32);
            if is_identity {
                return Some((first, "a shuffle that moves no lane"));
            }
            let count = module.types.lanes(module.type_of(first))?;
            let mask = module[mask].to_vec();
            let constant_lane = |lane: u32| match lane {
                POISON_LANE => Some(module.poison(module.types.scalar(ty))),
                _ => lane_of(module, if lane < count { first } else { second }, lane % count)
                    .filter(|lane| lane.is_constant()),
            };
            let lanes = mask.into_iter().map(constant_lane).collect::<Option<_>>()?;
            Some((module.const_aggregate(ty, lanes), "every lane is a constant"))
        }
        _ => None,
    }
}

fn lane_of(module: &mut Module, mut vector: Value, mut lane: u32) -> Option<Value> {
    for _ in 0..STEPS {
        let Some(inst) = vector.as_inst() else { return module.const_element(vector, lane.into()) };
        match module[inst].op {
            Op::InsertElement if module.as_u32(module.operand(inst, 2))? == lane => {
                return Some(module.operand(inst, 1));
            }
            Op::InsertElement => vector = module.operand(inst, 0),
            Op::ShuffleVector(mask) => {
                let count = module.types.lanes(module.type_of(module.operand(inst, 0)))?;
                let source = *module[mask].get(lane as usize).filter(|&&source| source != POISON_LANE)?;
                (vector, lane) = (module.operand(inst, usize::from(source >= count)), source % count);
            }
            _ => return None,
        }
    }
    None
}
