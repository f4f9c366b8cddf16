//! The optimizer's constant folder. Where LLVM would give poison and Direct3D a number, it gives the number.

use dixel_dxil::ops::DxilOp;
use dixel_ir::analysis::address::Address;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{BinOp, CastOp, Flags, InstId, Intrinsic, Module, Op, Type, TypeId, Value};
use smallvec::SmallVec;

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
        (Op::Binary(_) | Op::Cast(CastOp::FpToSi | CastOp::FpToUi), _) => arithmetic(module, op, ty, operands),
        (Op::Phi, _) => None,
        _ => module.fold(op, module[inst].flags, ty, operands),
    }
}

fn arithmetic(module: &mut Module, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
    if let Some(lanes) = module.types.lanes(ty) {
        let lane = |lane: u32| {
            let of_lane = |&operand: &Value| module.const_element(operand, lane.into());
            let scalars: SmallVec<[Value; 2]> = operands.iter().map(of_lane).collect::<Option<_>>()?;
            arithmetic(module, op, module.types.scalar(ty), &scalars)
        };
        let lanes = (0..lanes).map(lane).collect::<Option<_>>()?;
        return Some(module.const_aggregate(ty, lanes));
    }
    let folded = module.fold(op, Flags::empty(), ty, operands)?;
    if !module.is_poison(folded) || operands.iter().any(|&operand| module.as_bits(operand).is_none()) {
        return Some(folded);
    }
    let width = module.types.scalar_bits(ty)?;
    let bits = match (op, operands) {
        (Op::Binary(BinOp::Shl | BinOp::LShr | BinOp::AShr), &[value, count]) => {
            let count = module.const_bits(ty, module.as_bits(count)? % u128::from(width));
            return module.fold(op, Flags::empty(), ty, &[value, count]);
        }
        (Op::Binary(_), &[_, divisor]) if module.is_zero(divisor) => u128::MAX,
        (Op::Binary(BinOp::SDiv), &[least, _]) => return Some(least),
        (Op::Cast(cast), &[value]) => match (cast == CastOp::FpToSi, module.as_f64(value)?) {
            (true, x) if x > 0.0 => (1 << (width - 1)) - 1,
            (true, x) if x < 0.0 => 1 << (width - 1),
            (false, x) if x > 0.0 => u128::MAX,
            _ => 0,
        },
        _ => 0,
    };
    Some(module.const_bits(ty, bits))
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
