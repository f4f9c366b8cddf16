//! The rules for each instruction but calls.

use dixel_dxil::ops::{DxilOp, Effect};
use dixel_dxil::{ShaderFlags, ShaderInfo, Stage, Version};
use dixel_ir::analysis::address::Address;
use dixel_ir::{BinOp, CastOp, InstId, Module, Op, TypeId, Value};

use super::types::TypeRules;
use super::{Checked, GROUP_SHARED, require};
use crate::shared::hints::misused_hints;
use crate::shared::memory::{accessed_type, declared_pointee};
use crate::shared::updates::is_native_update;

/// Whether it is arithmetic on words, other than a division, whose only constants are numbers.
#[inline]
pub fn is_plainly_legal(module: &Module, inst: InstId) -> bool {
    let divides = matches!(module[inst].op, Op::Binary(BinOp::SDiv | BinOp::UDiv));
    let is_plain = |operand: Value| !operand.is_constant() || module.as_bits(operand).is_some();
    module[inst].is_word_arithmetic() && !divides && module.operands(inst).all(is_plain)
}

pub fn check(module: &Module, info: &ShaderInfo, types: &mut TypeRules, inst: InstId) -> Checked {
    let (op, ty) = (module[inst].op, module[inst].ty);
    types.of_value(module, ty)?;
    if let Some((_, rule)) = misused_hints(module, inst, info.target.stage == Stage::Library).next() {
        return Err(rule.into());
    }
    if matches!(op, Op::Call(_) | Op::DebugRecord(_)) {
        return Ok(());
    }
    for (index, operand) in module.operands(inst).enumerate().filter(|(_, operand)| operand.as_const().is_some()) {
        check_constant(module, types, op, index, operand)?;
    }
    if let Some((accessed, pointer)) = accessed_type(module, inst) {
        types.in_memory(module, accessed)?;
        check_reinterpretation(module, module.operand(inst, pointer), accessed)?;
    }
    match op {
        Op::Alloca { allocated, .. } => types.in_memory(module, allocated),
        Op::Gep { source } => check_bounds(module, inst, source),
        Op::Cast(cast) => check_cast(module, info, inst, cast),
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => check_atomic(module, info, inst),
        Op::Phi | Op::Select => {
            let is_shared_pointer = module.types.address_space(ty) == Some(GROUP_SHARED);
            require(
                !is_shared_pointer,
                "a group-shared pointer in DXIL must lead to one global, not to a choice of them",
            )
        }
        Op::ExtractValue(_) => {
            let source = module.op_of(module.operand(inst, 0));
            let is_result = matches!(source, Some(Op::Call(_) | Op::CmpXchg { .. }));
            require(is_result, "DXIL takes apart only the structs that its own operations give")
        }
        Op::Binary(BinOp::SDiv | BinOp::UDiv) => {
            require(!module.is_zero(module.operand(inst, 1)), "this divides an integer by zero")
        }
        Op::Unreachable => {
            let before = module.previous_inst(inst).and_then(|before| DxilOp::called_by(module, before));
            require(before.is_some_and(|op| op.effect() == Effect::NoReturn), "DXIL has no 'unreachable'")
        }
        Op::IndirectBr => Err("DXIL has no indirect branches".into()),
        Op::VaArg => Err("DXIL has no variable arguments".into()),
        Op::Fence(_) => Err("DXIL has no 'fence'; its barriers order memory".into()),
        Op::FNeg | Op::Freeze => Err("DXIL has neither 'fneg' nor 'freeze'".into()),
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector(_) => {
            require(types.allows_vectors, "DXIL has no vector instructions")
        }
        _ => Ok(()),
    }
}

fn check_constant(module: &Module, types: &TypeRules, user: Op, index: usize, constant: Value) -> Checked {
    let ty = module.type_of(constant);
    types.of_value(module, ty)?;
    let may_be_undefined = matches!(
        (user, index),
        (Op::Phi, _) | (Op::Store { .. } | Op::InsertValue(_) | Op::InsertElement, 0) | (Op::ShuffleVector(_), _)
    );
    require(may_be_undefined || !module.is_undefined(constant), "DXIL forbids using an undefined value or address")?;
    let is_pointer = module.types.is_pointer(ty);
    require(!is_pointer || !module.is_zero(constant), "DXIL has no null pointers")?;
    let is_address_arithmetic =
        module.op_of(constant).is_some_and(|op| !is_pointer || op == Op::Cast(CastOp::IntToPtr));
    require(!is_address_arithmetic, ADDRESSES_ARE_OPAQUE)
}

const ADDRESSES_ARE_OPAQUE: &str = "DXIL cannot convert between pointers and integers";

/// With typed pointers this access casts its pointer, unless it is to an array's first element.
fn check_reinterpretation(module: &Module, pointer: Value, accessed: TypeId) -> Checked {
    let is_cast = module.op_of(pointer) == Some(Op::Cast(CastOp::BitCast));
    let uncast = if is_cast { module.operands_of(pointer)[0] } else { pointer };
    let Some(declared) = declared_pointee(module, uncast) else { return Ok(()) };
    let mut starts = std::iter::successors(Some(declared), |&outer| module.types.element(outer, 0));
    if starts.any(|start| start == accessed) {
        return Ok(());
    }
    // In DXC's libraries, a matrix is a struct that is cast to and from a vector.
    let is_matrix = |name: &str| name.starts_with("class.matrix.");
    let is_struct =
        |ty| module.types.as_struct(ty).is_some_and(|record| !record.name.as_deref().is_some_and(is_matrix));
    let keeps_size = module.types.alloc_size(declared) == module.types.alloc_size(accessed);
    require(
        keeps_size && !is_struct(declared) && !is_struct(accessed),
        "DXIL can view memory at another type only if both are numbers or arrays of one size",
    )
}

fn check_bounds(module: &Module, gep: InstId, source: TypeId) -> Checked {
    if !module.operands(gep).skip(1).all(Value::is_constant) {
        return Ok(());
    }
    let operands = module.operand_list(gep);
    let start = Address::new(operands[0]);
    let offset = start.step(module, source, &operands[1..]).and_then(|address| address.constant_offset());
    let is_inside = |offset| u64::try_from(offset).is_ok_and(|offset| offset < module.types.alloc_size(source).max(1));
    require(offset.is_none_or(is_inside), "this constant address is outside its object, which DXIL forbids")
}

fn check_cast(module: &Module, info: &ShaderInfo, inst: InstId, cast: CastOp) -> Checked {
    let (from, to) = (module.operand(inst, 0), module[inst].ty);
    match cast {
        CastOp::PtrToInt | CastOp::IntToPtr => Err(ADDRESSES_ARE_OPAQUE.into()),
        CastOp::AddrSpaceCast => {
            let to = module.address_space(inst);
            require(
                to != GROUP_SHARED && (to == 0 || module.address_space(from) == 0),
                "DXIL has no such address space cast",
            )
        }
        CastOp::BitCast if (to, module.type_of(from)) == (TypeId::I1, TypeId::I1) => {
            Err("DXIL has no bitcast of an i1".into())
        }
        CastOp::BitCast => require(
            module.types.scalar_bits(to) != Some(16)
                || info.flags.combined.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE),
            "the bits of a 16-bit value can be read only with native 16-bit types (-enable-16bit-types)",
        ),
        _ => Ok(()),
    }
}

fn check_atomic(module: &Module, info: &ShaderInfo, inst: InstId) -> Checked {
    let is_shared = module.address_space(module.operand(inst, 0)) == GROUP_SHARED;
    require(is_shared, "atomics in DXIL work only on group-shared memory and on writable resources")?;
    require(is_native_update(module[inst].op, TypeId::I32), "DXIL has no such atomic operation")?;
    match module.type_of(module.operand(inst, 1)) {
        TypeId::I32 => Ok(()),
        TypeId::I64 => require(info.target.shader_model >= Version::new(6, 6), super::WIDE_ATOMICS),
        _ => Err("atomics in DXIL work on integers of 32 or 64 bits".into()),
    }
}
