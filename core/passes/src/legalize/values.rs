//! `dixel-legalize-values`: operands that are fine in LLVM but that the validator refuses.

use dixel_dxil::flags::has_native_16_bit_types;
use dixel_dxil::{ResourceKind, ResourceType, Stage, Target};
use dixel_ir::{BinOp, Builder, CastOp, Diagnostic, InstId, Intrinsic, Module, Op, SyncScope, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::shared::buffers::members::{LIST, has_members_in_use};
use crate::shared::hints::misused_hints;
use crate::shared::symbols::{CONSTRUCTORS, DESTRUCTORS, SYMBOL_LISTS, is_library, is_whole_shader};
use crate::{Context, declare_pass};

declare_pass! {
    /// Rewrites what is fine in LLVM but refused by the validator, though no type or instruction is at fault.
    ///
    /// An optimizer leaves `undef` and `poison` where a value cannot matter, and may leave a division by zero or a
    /// logarithm of infinity on a path that is never taken. Undefined operands become zero, and such operations become
    /// their result. The offset of an access to a byte-address buffer moves into its index. Without native 16-bit
    /// types, a `bitcast` of a half becomes a conversion. Unused globals, unknown named metadata, fences within one
    /// thread and casts to a value's own type are dropped, and with a warning so is a `!dx.*` hint that is malformed
    /// or out of place. A library that names no validator is left alone, as LLVM leaves it.
    ///
    /// Afterwards only phis, calls, stores and insertions into vectors take an undefined number.
    ///
    /// Before:
    ///
    /// ```llvm
    /// target triple = "dxil-pc-shadermodel6.0-compute"
    ///
    /// define i32 @pick(i1 %known, i32 %x) {
    ///   %picked = select i1 %known, i32 %x, i32 poison
    ///   ret i32 %picked
    /// }
    /// ```
    ///
    /// After:
    ///
    /// ```llvm
    ///   %picked = select i1 %known, i32 %x, i32 0
    /// ```
    pub static PASS = ("dixel-legalize-values", "Legalize Values", run).sparing_lowered_libraries();
}

/// The named metadata that DXIL has, or that a later step reads.
const KNOWN_METADATA: &[&str] = &[
    "dixel.rootsignatures",
    "dx.dxrPayloadAnnotations",
    "dx.entryPoints",
    "dx.resources",
    "dx.rootsignatures",
    "dx.semantic.signatures",
    "dx.shaderModel",
    "dx.subobjects",
    "dx.typeAnnotations",
    "dx.valver",
    "dx.version",
    "dx.viewIdState",
    "llvm.dbg.cu",
    "llvm.ident",
    "llvm.module.flags",
];

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let target = Target::parse(&module.triple).unwrap_or_default();
    if target.stage == Stage::Library && context.validator(module).is_none() {
        return Ok(());
    }
    let has_exact_halves = has_native_16_bit_types(module, target.shader_model);
    for inst in module.inst_ids() {
        if !module.is_erased(inst) {
            drop_misused_hints(module, context, inst, target.stage == Stage::Library);
            define_operands(module, inst);
            if let Some(result) = indefinite_result(module, inst).or_else(|| uncast(module, inst)) {
                module.replace_inst(inst, result);
            } else if matches!(module[inst].op, Op::Fence(fence) if fence.scope == SyncScope::SINGLE_THREAD) {
                module.erase(inst);
            } else if !has_exact_halves && module[inst].op == Op::Cast(CastOp::BitCast) {
                convert_half_bits(module, inst);
            }
        }
    }
    let is_raw_access =
        |called| matches!(called, Intrinsic::DxResourceLoadRawbuffer | Intrinsic::DxResourceStoreRawbuffer);
    for access in module.intrinsic_calls(is_raw_access) {
        settle_offset(module, access);
    }
    drop_unknown_metadata(module);
    drop_unused_globals(module);
    Ok(())
}

fn drop_misused_hints(module: &mut Module, context: &mut Context, inst: InstId, in_library: bool) {
    for (dropped, rule) in Vec::from_iter(misused_hints(module, inst, in_library)) {
        context.report(Diagnostic::warning(format!("this metadata is ignored: {rule}")).at(module.span_of(inst)));
        let others = module.metadata.retain(module[inst].attachments, |kind| kind != dropped);
        module.set_attachments(inst, others);
    }
}

/// The operand of a cast to its own type. One of a pointer stays, as pointers in DXIL have types.
fn uncast(module: &Module, inst: InstId) -> Option<Value> {
    let is_candidate = module[inst].op == Op::Cast(CastOp::BitCast) && !module.types.is_pointer(module[inst].ty);
    let operand = module.operands(inst).next().filter(|&operand| is_candidate && operand != inst.into())?;
    (module.type_of(operand) == module[inst].ty).then_some(operand)
}

fn drop_unknown_metadata(module: &mut Module) {
    let names =
        module.metadata.all_named().map(|(name, _)| name).filter(|&name| name != LIST || !has_members_in_use(module));
    for name in names.filter(|name| !KNOWN_METADATA.contains(name)).map(String::from).collect::<Vec<_>>() {
        module.remove_named_metadata(&name);
    }
}

/// Nothing is linked with a shader, so not even `llvm.used` is a reason to keep a global.
fn drop_unused_globals(module: &mut Module) {
    for name in SYMBOL_LISTS {
        if let Some(list) = module.global_named(name) {
            module.erase_global(list);
        }
    }
    let has_callers = is_library(module) || is_whole_shader(module);
    let resources: FxHashSet<_> = dixel_dxil::metadata::resource_symbols(module).collect();
    for global in module
        .globals()
        .filter(|global| !module.is_referenced(*global) && !resources.contains(global))
        .filter(|&global| ![CONSTRUCTORS, DESTRUCTORS].contains(&module.name(global)) || !has_callers)
        .collect::<Vec<_>>()
    {
        module.erase_global(global);
    }
}

/// Phis, calls and stores may take undefined values. `dxil-op-lower` sees to what is left of vectors.
fn define_operands(module: &mut Module, inst: InstId) {
    if matches!(module[inst].op, Op::Phi | Op::Call(_) | Op::Store { .. } | Op::InsertElement) {
        return;
    }
    let count = module.operands(inst).len();
    for index in 0..count {
        let operand = module.operand(inst, index);
        if module.is_undefined(operand) && module.types.scalar_bits(module.type_of(operand)).is_some() {
            let zero = module.const_zero(module.type_of(operand));
            module.set_operand(inst, index, zero);
        }
    }
}

/// What Direct3D computes for an operation whose constant operand the validator refuses.
fn indefinite_result(module: &mut Module, inst: InstId) -> Option<Value> {
    use Intrinsic::*;
    let ty = module[inst].ty;
    if let Op::Binary(BinOp::UDiv | BinOp::SDiv) = module[inst].op {
        return module.is_zero(module.operand(inst, 1)).then(|| module.const_int(ty, -1));
    }
    let called = module.called_intrinsic(inst)?;
    if !matches!(called, Log2 | Asin | Acos | DxDdxCoarse | DxDdxFine | DxDdyCoarse | DxDdyFine) {
        return None;
    }
    let infinity = module.as_f64(module.operand(inst, 0)).filter(|x| x.is_infinite())?;
    Some(module.const_float(ty, if called == Log2 && infinity > 0.0 { infinity } else { f64::NAN }))
}

/// Without native 16-bit types a half may be held in more bits, so its own are reached only through a float.
fn convert_half_bits(module: &mut Module, bitcast: InstId) {
    let (from, to) = (module.operand(bitcast, 0), module[bitcast].ty);
    let (widen, wide, conversion, converted, narrow) = match (module.type_of(from), to) {
        (TypeId::I16, TypeId::HALF) => {
            (CastOp::ZExt, TypeId::I32, Intrinsic::DxLegacyf16tof32, TypeId::FLOAT, CastOp::FpTrunc)
        }
        (TypeId::HALF, TypeId::I16) => {
            (CastOp::FpExt, TypeId::FLOAT, Intrinsic::DxLegacyf32tof16, TypeId::I32, CastOp::Trunc)
        }
        _ => return,
    };
    let mut builder = Builder::before(module, bitcast);
    let wide = builder.cast(widen, from, wide);
    let converted = builder.call_intrinsic(conversion, converted, &[wide]);
    let result = builder.cast(narrow, converted.into(), to);
    module.replace_inst(bitcast, result);
}

/// The validator wants the offset to be `undef` on a byte-address buffer, and defined on a structured one.
fn settle_offset(module: &mut Module, access: InstId) {
    let [handle, index, offset] = [0, 1, 2].map(|operand| module.operand(access, operand));
    let kind = ResourceType::of(&module.types, module.type_of(handle)).map(|resource| resource.kind);
    let settled = match (kind, module.is_undefined(offset)) {
        (Some(ResourceKind::StructuredBuffer), true) => module.const_i32(0),
        (Some(ResourceKind::RawBuffer), false) => {
            if !module.is_zero(offset) {
                let address = Builder::before(module, access).binary(BinOp::Add, index, offset);
                module.set_operand(access, 1, address);
            }
            module.undef(TypeId::I32)
        }
        _ => return,
    };
    module.set_operand(access, 2, settled);
}
