//! `dxil-data-scalarization`.

mod dynamic_lanes;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::{Builder, Diagnostic, FuncId, GlobalId, InstId, Module, Op, Type, TypeId, Value};
use rustc_hash::FxHashSet;

use self::dynamic_lanes::Spills;
use crate::shared::memory::CONSTANT_BUFFER_SPACE;
use crate::shared::retype::{detach_constant_address, successor_alloca, successor_global};
use crate::shared::vector_rows::{Row, Spacing, as_arrays};
use crate::{Context, declare_pass};

declare_pass! {
    /// Turns the vectors in global and local variables into arrays, and indexes a vector dynamically through one.
    ///
    /// DXIL's memory holds only scalars, and only memory can be indexed by a variable.
    ///
    /// Rows of `<3 x float>` may be 16 bytes apart, but those of `[3 x float]` are 12, so offsets are remapped. If
    /// an access cannot be shown to stay within one row, the rows keep their padding and become `[4 x float]`.
    ///
    /// Before:
    /// ```llvm
    /// @points = internal global [2 x <3 x float>] zeroinitializer
    /// define float @second_y() {
    ///   %y = load float, ptr getelementptr (i8, ptr @points, i32 20)
    ///   ret float %y
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// @points.scalarized = internal global [2 x [3 x float]] zeroinitializer
    ///   %y1 = load float, ptr getelementptr (i8, ptr @points.scalarized, i32 16), align 4
    /// ```
    pub static PASS = ("dxil-data-scalarization", "DXIL Data Scalarization", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    // The type of a constant buffer's member says where its rows start.
    let globals =
        Vec::from_iter(module.globals().filter(|&global| module.address_space(global) != CONSTANT_BUFFER_SPACE));
    let mut replaced = globals.into_iter().filter_map(|global| scalarize_global(module, global)).collect();
    for function in module.definitions() {
        scalarize_function(module, function, &mut replaced)?;
    }
    Ok(())
}

fn scalarize_global(module: &mut Module, global: GlobalId) -> Option<Value> {
    let old_type = module[global].value_type;
    let row = Row::of(module, old_type)?;
    let packing = row.plan_packing(module, global.into());
    let spacing = if packing.is_some() { Spacing::Packed } else { Spacing::Kept };
    let ty = as_arrays(module, old_type, spacing);
    let initializer = module.initializer(global).map(|old| reshape(module, old, ty));
    let new = successor_global(module, global, ty, initializer, ".scalarized");
    packing.unwrap_or_default().apply(module, global.into(), new.into());
    module.replace_uses(global, new);
    module.erase_global(global);
    Some(new.into())
}

fn scalarize_alloca(module: &mut Module, alloca: InstId, allocated: TypeId) -> Option<Value> {
    let row = Row::of(module, allocated)?;
    let packing = row.plan_packing(module, alloca.into());
    let ty = as_arrays(module, allocated, if packing.is_some() { Spacing::Packed } else { Spacing::Kept });
    let new = successor_alloca(module, alloca, ty, ".scalarize");
    packing.unwrap_or_default().apply(module, alloca.into(), new.into());
    module.replace_inst(alloca, new);
    Some(new.into())
}

/// The constant with each vector turned into the array that `ty` has in its place.
fn reshape(module: &mut Module, constant: Value, ty: TypeId) -> Value {
    let Type::Array { element, len } = module.types[ty] else { return constant };
    if module.is_zero(constant) {
        return module.const_zero(ty);
    }
    if module.is_undefined(constant) {
        return module.undef(ty);
    }
    let reshape_element = |index| match module.const_element(constant, index) {
        Some(old) => reshape(module, old, element),
        None => module.const_zero(element),
    };
    let elements = (0..len).map(reshape_element).collect();
    module.const_aggregate(ty, elements)
}

fn scalarize_function(
    module: &mut Module,
    function: FuncId,
    replaced: &mut FxHashSet<Value>,
) -> Result<(), Diagnostic> {
    let mut spills = Spills::new(function);
    for block in reverse_post_order(module, function) {
        let mut next = module.first_inst(block);
        while let Some(inst) = next {
            next = module.next_inst(inst);
            match module[inst].op {
                Op::Alloca { allocated, .. } => replaced.extend(scalarize_alloca(module, inst, allocated)),
                Op::Gep { .. } => retype_gep(module, inst, replaced),
                Op::Load { .. } | Op::Store { .. } => {
                    if let Some(gep) = detach_constant_address(module, inst) {
                        retype_gep(module, gep, replaced);
                    }
                }
                Op::ExtractElement | Op::InsertElement => spills.index_through_memory(module, inst)?,
                _ => {}
            }
        }
    }
    Ok(())
}

/// Rebuilds a GEP that starts at a replaced variable or at a local array, with arrays for the vectors in its type.
fn retype_gep(module: &mut Module, gep: InstId, replaced: &FxHashSet<Value>) {
    let (Op::Gep { source }, base) = (module[gep].op, module.operand(gep, 0)) else { return };
    let is_array = |ty| matches!(module.types[ty], Type::Array { .. });
    let is_affected = replaced.contains(&base)
        || matches!(module.op_of(base), Some(Op::Alloca { allocated, .. }) if allocated != source && is_array(allocated));
    if !is_affected {
        return;
    }
    let source = if is_array(source) { as_arrays(module, source, Spacing::Kept) } else { source };
    let (indices, flags) = (module.operand_list(gep), module[gep].flags);
    let new = Builder::before(module, gep).named_after(gep, "").with_flags(flags).gep(source, base, &indices[1..]);
    module.replace_inst(gep, new);
}
