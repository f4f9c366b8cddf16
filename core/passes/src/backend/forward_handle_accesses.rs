//! Replaces loads of handles with the calls that made them.

use dixel_dxil::resource::is_handle_type;
use dixel_ir::{Builder, Diagnostic, InstId, Module, Op};

use crate::shared::handle_stores::{Origin, Stores};
use crate::shared::memory::marks_lifetime;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces each load of a handle from a global or a local variable with the handle that was stored there.
    ///
    /// Clang keeps each resource's handle in a global, and copies it to locals. In DXIL a handle cannot be in
    /// memory: every use must lead straight to the call that made it. The lifetime markers of such locals are
    /// dropped, so that `dse` can remove what is left of them.
    ///
    /// Before:
    /// ```llvm
    /// @Counts = internal global target("dx.RawBuffer", i32, 1, 0) poison
    ///
    /// define i32 @next() {
    ///   %made = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(
    ///       i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
    ///   store target("dx.RawBuffer", i32, 1, 0) %made, ptr @Counts
    ///   %loaded = load target("dx.RawBuffer", i32, 1, 0), ptr @Counts
    ///   %count = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %loaded, i8 1)
    ///   ret i32 %count
    /// }
    /// ```
    ///
    /// After:
    /// ```llvm
    /// %count = call i32 @llvm.dx.resource.updatecounter...(... %made, i8 1)
    /// ```
    pub static PASS = ("dxil-forward-handle-accesses", "DXIL Forward Handle Accesses", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let loads_handle =
        |&inst: &InstId| matches!(module[inst].op, Op::Load { .. }) && is_handle_type(&module.types, module[inst].ty);
    let loads: Vec<InstId> = module.all_insts().filter(loads_handle).collect();
    if !loads.is_empty() {
        forward(module, &loads, context);
    }
    for marker in module.intrinsic_calls(marks_lifetime) {
        let Some(Op::Alloca { allocated, .. }) = module.op_of(module.operand(marker, 1)) else { continue };
        if is_handle_type(&module.types, allocated) {
            module.erase(marker);
        }
    }
    Ok(())
}

fn forward(module: &mut Module, loads: &[InstId], context: &mut Context) {
    let mut stores = Stores::new(module);
    let origins: Vec<_> = loads.iter().map(|&load| stores.origin(module, load)).collect();
    for (&load, origin) in loads.iter().zip(origins) {
        match origin {
            Ok(Origin::Available(call)) => module.replace_inst(load, call),
            Ok(Origin::Repeatable(call)) => {
                let operands = module.operand_list(call);
                let (op, ty) = (module[call].op, module[call].ty);
                let repeated = Builder::before(module, load).insert(op, ty, &operands);
                module.replace_inst(load, repeated);
            }
            Err(error) => context.report(error),
        }
    }
}
