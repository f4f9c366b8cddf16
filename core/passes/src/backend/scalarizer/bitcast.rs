//! Bitcasts between vectors, whose lanes may differ in width.

use dixel_ir::{Builder, CastOp, InstId, Module, Op, Value, limits};

use super::lanes::{Lanes, Scalars, concatenate, lane_of};

/// The lanes of the result, if one side's lanes each hold a whole number of the other's.
pub(super) fn split(module: &mut Module, lanes: &mut Lanes, inst: InstId, count: u32) -> Option<Scalars> {
    let operand = module.operand(inst, 0);
    let from = module.type_of(operand);
    let source_count = module.types.lanes(from)?;
    let (source_element, element) = (module.types.scalar(from), module.types.scalar(module[inst].ty));
    let mut source = lanes.source(module, inst, operand);
    let mut scalars = Scalars::new();
    let mut builder = Builder::before(module, inst);
    if count == source_count {
        for lane in 0..count {
            let scalar = lanes.lane(&mut builder, &mut source, lane);
            scalars.push(lane_of(&mut builder, inst, lane).bitcast(scalar, element));
        }
    } else if count.is_multiple_of(source_count) {
        let ratio = count / source_count;
        let parts_type = builder.types.vector(element, ratio);
        for lane in 0..source_count {
            let wide = lanes.lane(&mut builder, &mut source, lane);
            let wide = without_bitcasts(&builder, wide);
            let parts = builder.named_after(wide, ".cast").bitcast(wide, parts_type);
            let mut parts = lanes.source(&mut builder, inst, parts);
            scalars.extend((0..ratio).map(|part| lanes.lane(&mut builder, &mut parts, part)));
        }
    } else if source_count.is_multiple_of(count) {
        let ratio = source_count / count;
        let parts_type = builder.types.vector(source_element, ratio);
        for lane in 0..count {
            let parts: Scalars =
                (0..ratio).map(|part| lanes.lane(&mut builder, &mut source, lane * ratio + part)).collect();
            let parts = concatenate(&mut builder, parts_type, &parts, &|builder| _ = lane_of(builder, inst, lane));
            scalars.push(lane_of(&mut builder, inst, lane).bitcast(parts, element));
        }
    } else {
        return None;
    }
    Some(scalars)
}

fn without_bitcasts(module: &Module, value: Value) -> Value {
    let uncast = |value: &Value| {
        let cast = value.as_inst().filter(|&inst| module[inst].op == Op::Cast(CastOp::BitCast))?;
        Some(module.operand(cast, 0))
    };
    std::iter::successors(Some(value), uncast).take(limits::NESTING as usize).last().unwrap_or(value)
}
