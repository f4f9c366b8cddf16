//! The IR types of operations' arguments and results.

use dixel_ir::{TypeId, Types};

use super::{DxilOp, OpType, Overload};

pub fn overload(ty: TypeId) -> Option<Overload> {
    Some(match ty {
        TypeId::HALF => Overload::F16,
        TypeId::FLOAT => Overload::F32,
        TypeId::DOUBLE => Overload::F64,
        TypeId::I1 => Overload::I1,
        TypeId::I8 => Overload::I8,
        TypeId::I16 => Overload::I16,
        TypeId::I32 => Overload::I32,
        TypeId::I64 => Overload::I64,
        _ => return None,
    })
}

/// The type of the function that `op` is a call of.
pub fn function(types: &mut Types, op: DxilOp, overload: TypeId) -> TypeId {
    let overload = if op.takes_struct() { TypeId::PTR } else { overload };
    let result = resolve(types, op.result_type(), overload);
    let params = [OpType::I32].iter().chain(op.param_types());
    let params: Vec<TypeId> = params.map(|&param| resolve(types, param, overload)).collect();
    types.function(result, &params)
}

/// The type as DXIL has it, with `t` for the overload.
pub fn resolve(types: &mut Types, ty: OpType, t: TypeId) -> TypeId {
    resolve_with(types, ty, t, |types, fields| {
        let name = ty.name().trim_start_matches('%');
        match name.strip_suffix('T').zip(overload(t)) {
            // A row of eight says so, to differ from the four that minimum precision has.
            Some((stem, t)) => {
                types.named_struct(&[stem, t.name(), if fields.len() == 8 { ".8" } else { "" }].concat(), fields)
            }
            None => types.named_struct(name, fields),
        }
    })
}

/// The same, with a literal struct in place of a named one.
pub(super) fn resolve_literal(types: &mut Types, ty: OpType, t: TypeId) -> TypeId {
    resolve_with(types, ty, t, |types, fields| types.literal_struct(fields, false))
}

fn resolve_with(types: &mut Types, ty: OpType, t: TypeId, record: impl Fn(&mut Types, &[TypeId]) -> TypeId) -> TypeId {
    const I32: TypeId = TypeId::I32;
    let row = [t; 8];
    let fields: &[TypeId] = match ty {
        OpType::Void => return TypeId::VOID,
        OpType::T => return t,
        OpType::I1 => return TypeId::I1,
        OpType::I8 => return TypeId::I8,
        OpType::I16 => return TypeId::I16,
        OpType::I32 => return I32,
        OpType::I64 => return TypeId::I64,
        OpType::F16 => return TypeId::HALF,
        OpType::F32 => return TypeId::FLOAT,
        OpType::F64 => return TypeId::DOUBLE,
        OpType::FloatPtr => return TypeId::PTR,
        OpType::Handle | OpType::NodeHandle | OpType::RecordHandle => &[TypeId::PTR],
        OpType::ResRet => &[t, t, t, t, I32],
        OpType::CBufRet => &row[..128 / types.scalar_bits(t).unwrap_or(32).max(16) as usize],
        OpType::FourT => &row[..4],
        OpType::ResBind => &[I32, I32, I32, TypeId::I8],
        OpType::ResProps | OpType::SplitDouble | OpType::TwoI32 | OpType::NodeInfo | OpType::RecordInfo => &[I32; 2],
        OpType::Dimensions | OpType::FourI32 => &[I32; 4],
        OpType::SamplePos => &[TypeId::FLOAT; 2],
        OpType::I32Carry => &[I32, TypeId::I1],
    };
    record(types, fields)
}
