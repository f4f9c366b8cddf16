//! `dxil-legalize`.

mod bytes;
mod whole_arrays;

use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{BinOp, Builder, CastOp, Diagnostic, FuncId, InstId, Intrinsic, Module, Op, TypeId, Value};

use crate::shared::transfers::Transfer;
use crate::{Context, declare_pass};

declare_pass! {
    /// Rewrites the instructions that LLVM 3.7 or DXIL lacks in terms of those that it has.
    ///
    /// `freeze` is dropped and `fneg` becomes `fsub`. Arithmetic on `i8` is done in a wider type, and still wraps at
    /// eight bits. The halves of an `i64` are taken with shifts. A `memcpy` or `memset` of a whole array becomes
    /// loads and stores, and lane numbers become `i32`.
    ///
    /// Before:
    /// ```llvm
    /// define float @negated_byte(i32 %x) {
    ///   %byte = trunc i32 %x to i8
    ///   %number = uitofp i8 %byte to float
    ///   %negated = fneg float %number
    ///   ret float %negated
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %1 = and i32 %x, 255
    ///   %2 = uitofp i32 %1 to float
    ///   %3 = fsub float -0.000000e+00, %2
    ///   ret float %3
    /// ```
    pub static PASS = ("dxil-legalize", "DXIL Legalizer", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    for function in module.definitions() {
        legalize_function(module, function)?;
    }
    Ok(())
}

fn legalize_function(module: &mut Module, function: FuncId) -> Result<(), Diagnostic> {
    let (mut replaced, mut lane_accesses, mut has_bytes) = (Vec::new(), Vec::new(), false);
    for inst in module.function_insts(function).collect::<Vec<_>>() {
        has_bytes |= bytes::makes_byte(module, inst);
        let replacement = match module[inst].op {
            Op::Freeze => Some(module.operand(inst, 0)),
            Op::FNeg => Some(subtract_from_zero(module, inst)),
            Op::ExtractElement | Op::InsertElement => half_of_i64(module, inst).or_else(|| {
                lane_accesses.push(inst);
                None
            }),
            Op::Gep { source: TypeId::I8 } => whole_arrays::index_by_element(module, inst),
            Op::Load { .. } | Op::Store { .. } => {
                whole_arrays::index_constant_by_element(module, inst);
                None
            }
            Op::Call(_) => {
                if let Some(Intrinsic::Memcpy | Intrinsic::Memset) = module.called_intrinsic(inst)
                    && let Some(transfer) = Transfer::of(module, inst)
                {
                    has_bytes |= whole_arrays::expand(module, inst, &transfer)?;
                }
                None
            }
            _ => None,
        };
        if let Some(replacement) = replacement {
            module.replace_uses(inst, replacement);
            replaced.push(inst);
        }
    }
    erase_replaced(module, replaced);
    if has_bytes {
        bytes::widen(module, function);
    }
    // The old instructions stay until all new ones are named, as in LLVM.
    lane_accesses.retain(|&inst| !module.is_erased(inst) && narrow_lane_number(module, inst).is_some());
    lane_accesses.into_iter().for_each(|inst| module.erase(inst));
    Ok(())
}

fn erase_replaced(module: &mut Module, replaced: Vec<InstId>) {
    let mut vectors = Vec::new();
    for inst in replaced {
        vectors.extend(module.operand(inst, 0).as_inst().filter(|_| module[inst].op == Op::ExtractElement));
        module.erase(inst);
    }
    erase_dead(module, vectors);
}

fn subtract_from_zero(module: &mut Module, fneg: InstId) -> Value {
    let (zero, operand) = (module.const_float(module[fneg].ty, -0.0), module.operand(fneg, 0));
    Builder::before(module, fneg).binary(BinOp::FSub, zero, operand)
}

/// A lane of an `i64` that was cast to `<2 x i32>`.
fn half_of_i64(module: &mut Module, extract: InstId) -> Option<Value> {
    let is_word = module[extract].op == Op::ExtractElement && module[extract].ty == TypeId::I32;
    let cast =
        module.operand(extract, 0).as_inst().filter(|&cast| is_word && module[cast].op == Op::Cast(CastOp::BitCast))?;
    let whole = Some(module.operand(cast, 0)).filter(|&whole| module.type_of(whole) == TypeId::I64)?;
    let lane = module.as_u32(module.operand(extract, 1))?;
    let mut builder = Builder::before(module, extract);
    let shifted = if lane == 0 { whole } else { builder.binary_int(BinOp::LShr, whole, 32) };
    Some(builder.cast(CastOp::Trunc, shifted, TypeId::I32))
}

fn narrow_lane_number(module: &mut Module, inst: InstId) -> Option<()> {
    let mut operands = module.operand_list(inst);
    let lane = operands.last_mut().filter(|lane| module.type_of(**lane) == TypeId::I64)?;
    *lane = module.const_i32(module.as_u64(*lane)?.try_into().unwrap_or(u32::MAX));
    let (op, ty) = (module[inst].op, module[inst].ty);
    let narrowed = Builder::before(module, inst).named_after(inst, "").build(op, ty, &operands);
    module.replace_uses(inst, narrowed);
    Some(())
}
