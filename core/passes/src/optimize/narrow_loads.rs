//! `dixel-narrow-loads`.

use dixel_dxil::ops::DxilOp;
use dixel_ir::{Diagnostic, InstId, Module, TypeId};

use crate::shared::emit::extracted_field;
use crate::{Context, declare_pass};

declare_pass! {
    /// Makes a load from a raw or structured buffer stop after the last component that is used.
    ///
    /// The mask of `rawBufferLoad` says how many components to fetch. It is written when the load is lowered, from the
    /// type in the source, whatever became of the lanes. A load whose status is read keeps its mask.
    ///
    /// Before:
    /// ```llvm
    /// %Row = type { float, float, float, float, i32 }
    /// declare %Row @dx.op.rawBufferLoad.f32(i32, ptr, i32, i32, i8, i32)
    /// define float @second(ptr %buffer) {
    ///   %row = call %Row @dx.op.rawBufferLoad.f32(i32 139, ptr %buffer, i32 0, i32 0, i8 15, i32 4)
    ///   %y = extractvalue %Row %row, 1
    ///   ret float %y
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %row = call %Row @dx.op.rawBufferLoad.f32(i32 139, ptr %buffer, i32 0, i32 0, i8 3, i32 4)
    /// ```
    pub static PASS = ("dixel-narrow-loads", "Dixel Narrow Loads", run).preserving_analyses();
}

const MASK_OPERAND: usize = 4;
const COMPONENTS: u32 = 4;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let loads = module.functions().filter(|&function| module.name(function).starts_with("dx.op.rawBufferLoad."));
    for load in loads.flat_map(|function| module.calls_of(function)).collect::<Vec<_>>() {
        if let Some(mask) = narrower_mask(module, load) {
            let mask = module.const_int(TypeId::I8, mask.into());
            module.set_operand(load, MASK_OPERAND, mask);
            context.fired("the last components are never used", load, None);
        }
    }
    Ok(())
}

fn narrower_mask(module: &Module, load: InstId) -> Option<u32> {
    (DxilOp::called_by(module, load)? == DxilOp::RawBufferLoad).then_some(())?;
    let mask = module.operands(load).nth(MASK_OPERAND).filter(|&mask| module.type_of(mask) == TypeId::I8)?;
    let last = module.users(load).try_fold(0, |last, user| Some(extracted_field(module, user)?.max(last)))?;
    let (old, needed) = (module.as_u32(mask)?, (last < COMPONENTS).then(|| (2 << last) - 1)?);
    (old > needed).then_some(old & needed)
}
