//! Between the vectors that intrinsics take and give, and the scalars of operations.
//!
//! After the scalarizer a vector exists only to be passed to such an intrinsic or taken from it, so none need remain.

use dixel_dxil::ops::DxilOp;
use dixel_ir::{Flags, InstId, Op, Position, TypeId, Value};
use smallvec::SmallVec;

use super::builder::{Lowered, OpBuilder};
use crate::shared::emit::extracted_field;

/// The fields of a `ResRet` that hold data. The next one is its status.
const DATA_FIELDS: &[u32] = &[0, 1, 2, 3];
const STATUS_FIELD: u32 = 4;
/// How many `insertelement`s are searched for a vector's lanes.
const INSERTIONS: usize = 16;
const WHOLE_STRUCT: &str = "DXIL ops that return structs may only be used by insert- and extractvalue";

pub type Lanes = SmallVec<[Value; 4]>;

fn users(builder: &OpBuilder, inst: InstId) -> SmallVec<[InstId; 8]> {
    builder.users(inst).collect()
}

/// Replaces the call by a result of the same type, or of the named struct with the same fields.
pub fn replace_whole(builder: &mut OpBuilder, result: Value) -> Lowered<()> {
    let fields = |ty| builder.types.as_struct(ty).map(|record| &record.fields);
    let (old, new) = (builder.result(), builder.type_of(result));
    if old != new {
        if fields(old).is_none() || fields(old) != fields(new) {
            return Err("Type mismatch between intrinsic and DXIL op".into());
        }
        for user in users(builder, builder.call) {
            match builder[user].op {
                Op::ExtractValue(_) => {}
                Op::InsertValue(_) if builder[user].ty == old && !builder.has_uses(user) => builder.set_type(user, new),
                _ => return Err(WHOLE_STRUCT.into()),
            }
        }
    }
    builder.finish(result);
    Ok(())
}

/// Replaces a load's pair of data and "was mapped" by a `ResRet`.
pub fn replace_loaded(builder: &mut OpBuilder, loaded: Value) -> Lowered<()> {
    let users = users(builder, builder.call);
    let mut is_mapped = None;
    for &user in &users {
        if extracted_field(builder, user).ok_or(WHOLE_STRUCT)? == 1 {
            let checked = match is_mapped {
                Some(checked) => checked,
                None => {
                    let status = builder.extract_value(loaded, &[STATUS_FIELD]);
                    builder.op_with_suffix(DxilOp::CheckAccessFullyMapped, TypeId::I32, &[status], "_check")?
                }
            };
            builder.replace_inst(user, *is_mapped.insert(checked));
        }
    }
    for user in users {
        if !builder.is_erased(user) {
            replace_by_fields(builder, user, loaded, DATA_FIELDS)?;
            builder.erase(user);
        }
    }
    Ok(())
}

/// Replaces a call that gives a scalar or vector by the data of a `ResRet`.
pub fn replace_texel(builder: &mut OpBuilder, texel: Value) -> Lowered<()> {
    replace_by_fields(builder, builder.call, texel, DATA_FIELDS)
}

/// Replaces the uses of the scalar or vector `old`, whose lanes are these `fields` of `record`.
pub fn replace_by_fields(builder: &mut OpBuilder, old: InstId, record: Value, fields: &[u32]) -> Lowered<()> {
    let ty = builder.type_of(old);
    let count = builder.types.lanes(ty);
    let fields = fields.get(..count.unwrap_or(1) as usize).ok_or("Buffer load data must have at most 4 elements")?;
    let mut extracted = [None; 4];
    let mut lane = |builder: &mut OpBuilder, lane: usize| {
        *extracted[lane].get_or_insert_with(|| builder.extract_value(record, &[fields[lane]]))
    };
    if count.is_none() {
        let scalar = lane(builder, 0);
        builder.replace_uses(old, scalar);
        return Ok(());
    }
    let mut at_variable_index = Vec::new();
    for user in users(builder, old) {
        if builder[user].op == Op::ExtractElement {
            match builder.as_u64(builder.operand(user, 1)) {
                Some(index) => {
                    // Past the end it is poison, for which any lane will do.
                    let scalar = lane(builder, index.min(fields.len() as u64 - 1) as usize);
                    builder.replace_inst(user, scalar);
                }
                None => at_variable_index.push(user),
            }
        }
    }
    if !at_variable_index.is_empty() {
        index_in_memory(builder, ty, &at_variable_index, &mut lane);
    }
    if builder.has_uses(old) {
        let lanes: Lanes = (0..fields.len()).map(|index| lane(builder, index)).collect();
        let empty = builder.poison(ty);
        let vector = (0..).zip(lanes).fold(empty, |vector, (index, lane)| builder.insert_lane(vector, lane, index));
        builder.replace_uses(old, vector);
    }
    Ok(())
}

/// Stores the lanes in an array, and turns each of `extractions` into a load from it.
fn index_in_memory(
    builder: &mut OpBuilder,
    vector: TypeId,
    extractions: &[InstId],
    lane: &mut dyn FnMut(&mut OpBuilder, usize) -> Value,
) {
    let (element, count) = (builder.types.scalar(vector), builder.types.lanes(vector).unwrap_or(1));
    let array = builder.types.array(element, count.into());
    let (slot, zero) = (builder.alloca(array, None).into(), builder.const_i32(0));
    let address = |builder: &mut OpBuilder, index| builder.with_flags(Flags::INBOUNDS).gep(array, slot, &[zero, index]);
    for index in 0..count {
        let (value, index) = (lane(builder, index as usize), builder.const_i32(index));
        let address = address(builder, index);
        builder.store(value, address, None);
    }
    for &extraction in extractions {
        builder.position = Position::Before(extraction);
        let index = builder.operand(extraction, 1);
        let address = address(builder, index);
        let loaded = builder.load(element, address, None);
        builder.replace_inst(extraction, loaded);
    }
    builder.position = Position::Before(builder.call);
}

/// The scalars in argument number `index`, with zero for an undefined one, which the validator would take as absent.
pub fn lanes_of(builder: &mut OpBuilder, index: usize) -> Lanes {
    let mut base = builder.args[index];
    let count = builder.types.lanes(builder.type_of(base));
    let mut lanes: SmallVec<[Option<Value>; 4]> =
        SmallVec::from_elem(count.is_none().then_some(base), count.unwrap_or(1) as usize);
    for _ in 0..INSERTIONS {
        let Some((insertion, lane)) = insertion(builder, base) else { break };
        if let Some(slot) = lanes.get_mut(lane as usize) {
            slot.get_or_insert(builder.operand(insertion, 1));
        }
        base = builder.operand(insertion, 0);
    }
    let define = |(lane, inserted): (u32, Option<Value>)| {
        let index = builder.const_i32(lane);
        let scalar = inserted.unwrap_or_else(|| builder.extract_element(base, index));
        let ty = builder.type_of(scalar);
        if builder.is_undefined(scalar) { builder.const_zero(ty) } else { scalar }
    };
    (0..).zip(lanes).map(define).collect()
}

/// The `insertelement` at a constant lane that `vector` is.
fn insertion(builder: &OpBuilder, vector: Value) -> Option<(InstId, u32)> {
    let inst = vector.as_inst().filter(|&inst| builder[inst].op == Op::InsertElement)?;
    Some((inst, builder.as_u32(builder.operand(inst, 2))?))
}

/// Erases the call, and the `insertelement`s that only made its arguments.
pub fn erase_with_vectors(builder: &mut OpBuilder) {
    let call = builder.call;
    builder.erase(call);
    for mut vector in builder.args.clone() {
        while let Some(inst) = vector.as_inst()
            && builder[inst].op == Op::InsertElement
            && !builder.has_uses(inst)
            && !builder.is_erased(inst)
        {
            vector = builder.operand(inst, 0);
            builder.erase(inst);
        }
    }
}
