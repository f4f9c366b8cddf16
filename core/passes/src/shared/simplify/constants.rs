//! Hands the folder an instruction whose operands are constant, be it a DXIL operation or a load from a table.

use dixel_dxil::ops::DxilOp;
use dixel_ir::analysis::address::Address;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{CastOp, Flags, InstId, Intrinsic, Module, Op, Type, TypeId, Value};

use crate::shared::behaviour::{BREAK_CONDITION, operation};

/// The constant that `inst` would give with these operands.
pub(crate) fn fold(module: &mut Module, inst: InstId, operands: &[Value]) -> Option<Value> {
    if !operands.iter().all(|operand| operand.is_constant()) {
        return None;
    }
    let (op, ty) = (module[inst].op, module[inst].ty);
    match (op, operands) {
        (Op::Call(_), [args @ .., _]) => match module.called_intrinsic(inst) {
            Some(intrinsic) => module.fold_call(intrinsic, ty, args),
            None => {
                let intrinsic = same_intrinsic(operation(module, inst)?).filter(|_| !module.types.is_aggregate(ty))?;
                module.fold_call(intrinsic, ty, &args[usize::from(DxilOp::called_by(module, inst).is_some())..])
            }
        },
        (Op::Load { .. }, &[pointer]) if Effects::of(module, inst) == Effects::READS => load(module, ty, pointer),
        (Op::Freeze, &[value]) => module.as_bits(value).map(|_| value),
        (Op::Phi, _) => None,
        _ => module.fold_as_device(op, module[inst].flags, ty, operands),
    }
}

fn load(module: &mut Module, ty: TypeId, pointer: Value) -> Option<Value> {
    let address = Address::of(module, pointer);
    let global = address.root.as_global().filter(|&global| module[global].is_constant)?;
    let whole = module.initializer(global).filter(|_| module.name(global) != BREAK_CONDITION)?;
    part_at(module, whole, address.constant_offset()?.try_into().ok()?, ty)
}

/// The part of a constant that has this type and starts at this offset.
fn part_at(module: &mut Module, mut whole: Value, mut offset: u64, ty: TypeId) -> Option<Value> {
    while offset != 0 || module.type_of(whole) != ty {
        let outer = module.type_of(whole);
        let (index, start) = match module.types[outer] {
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                let is_packed = module.types.is_vector(outer) && !module.types.bit_size(element).is_multiple_of(8);
                let stride = Some(module.types.alloc_size(element)).filter(|&stride| stride > 0 && !is_packed)?;
                (offset / stride, offset / stride * stride)
            }
            Type::Struct(_) => {
                let starts = module.types.field_offsets(outer);
                let field = starts.partition_point(|&start| start <= offset).checked_sub(1)?;
                (field as u64, starts[field])
            }
            _ if offset == 0 && module.types.scalar_bits(ty)? == module.types.scalar_bits(outer)? => {
                return module.fold(Op::Cast(CastOp::BitCast), Flags::empty(), ty, &[whole]);
            }
            _ => return None,
        };
        (whole, offset) = (module.const_element(whole, index)?, offset - start);
    }
    Some(whole)
}

/// The intrinsic that computes what an operation does.
fn same_intrinsic(op: DxilOp) -> Option<Intrinsic> {
    use Intrinsic::*;
    Some(match op {
        DxilOp::Countbits => Ctpop,
        DxilOp::FirstbitLo => DxFirstbitlow,
        DxilOp::FirstbitHi => DxFirstbituhigh,
        DxilOp::FirstbitSHi => DxFirstbitshigh,
        DxilOp::IsNaN => DxIsnan,
        DxilOp::IsInf => DxIsinf,
        DxilOp::FMad => Fmuladd,
        DxilOp::IMad | DxilOp::UMad => DxImad,
        DxilOp::LegacyF16ToF32 => DxLegacyf16tof32,
        DxilOp::LegacyF32ToF16 => DxLegacyf32tof16,
        _ => return None,
    })
}
