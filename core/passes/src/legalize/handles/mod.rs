//! Makes every access name one resource, however its handle or pointer got there.

mod bindings;
mod carriers;
mod dispatch;
mod merges;
mod pointers;
mod trace;

use dixel_dxil::resource::creates_handle;
use dixel_ir::{CastOp, Diagnostic, InstId, Module, Op};
use rustc_hash::FxHashMap;

use crate::shared::behaviour::is_handle;
use crate::shared::handle_stores::{Stores, as_load, is_local};
use crate::shared::idle_calls::drop_idle_calls;
use crate::shared::memory::marks_lifetime;
use crate::shared::scalars::split_pointer_holders;
use crate::{Context, declare_pass};

declare_pass! {
    /// Follows handles, and pointers into resources, through phis, selects, locals, globals and arrays. Where one
    /// access can reach several bindings, it branches to a copy of the access for each.
    ///
    /// In DXIL each access must name its binding; only the index into an array of resources can vary. The optimizer
    /// does not know this, and merges the accesses of two branches into one. So a handle that is chosen at run time
    /// becomes an integer, which says which binding and which element it is, and is made again where it is used.
    ///
    /// Afterwards each access takes its handle straight from the call that made it, or from a variable that `dxil-
    /// forward-handle-accesses` can see through. Both passes ask the same search for stores.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @next(i1 %first) {
    ///   %a = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(
    ///       i32 0, i32 3, i32 1, i32 0, i1 false, ptr null)
    ///   %b = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(
    ///       i32 0, i32 7, i32 1, i32 0, i1 false, ptr null)
    ///   %chosen = select i1 %first, target("dx.RawBuffer", i32, 1, 0) %a, target("dx.RawBuffer", i32, 1, 0) %b
    ///   %count = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %chosen, i8 1)
    ///   ret i32 %count
    /// }
    /// ```
    ///
    /// After:
    /// ```llvm
    /// %chosen = select i1 %first, i32 0, i32 1
    /// switch i32 %chosen
    /// @llvm.dx.resource.handlefrombinding...(i32 0, i32 3, i32 1, i32 0, i1 false, ptr null)
    /// @llvm.dx.resource.updatecounter
    /// @llvm.dx.resource.handlefrombinding...(i32 0, i32 7, i32 1, i32 0, i1 false, ptr null)
    /// @llvm.dx.resource.updatecounter
    /// %count = phi i32
    /// ```
    pub static PASS = ("dixel-resolve-handles", "Resolve Handles", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    if module.intrinsic_calls(creates_handle).is_empty() {
        return Ok(());
    }
    drop_disguises(module);
    split_pointer_holders(module, context)?;
    forward_parameters(module, &module.intrinsic_calls(creates_handle));
    pointers::resolve(module)?;
    merges::resolve(module)
}

/// Removes the casts and calls that give back a handle or a pointer as it is, or that only mention it.
fn drop_disguises(module: &mut Module) {
    let is_followed =
        |module: &Module, value| is_handle(module, value) || module.types.is_pointer(module.type_of(value));
    drop_idle_calls(module, |module, call| module.call_args(call).into_iter().any(|arg| is_followed(module, arg)));
    let casts_handle = |&inst: &InstId| module[inst].op == Op::Cast(CastOp::BitCast) && is_handle(module, inst.into());
    for cast in Vec::from_iter(module.all_insts().filter(casts_handle)) {
        // Only where nothing can reach may a cast be its own operand.
        if module.operand(cast, 0) != cast.into() {
            module.replace_inst(cast, module.operand(cast, 0));
        }
    }
}

/// Unoptimized code keeps each parameter of an inlined function in a local, pointers and register numbers among them.
fn forward_parameters(module: &mut Module, creations: &[InstId]) {
    let loads_pointer =
        |&inst: &InstId| matches!(module[inst].op, Op::Load { .. }) && module.types.is_pointer(module[inst].ty);
    let mut pending: Vec<InstId> = module.all_insts().filter(loads_pointer).collect();
    pending.reverse();
    let binding_args = creations.iter().flat_map(|&call| bindings::fixed_args(module, call));
    pending.extend(binding_args.filter_map(|arg| as_load(module, arg)));
    if pending.is_empty() {
        return;
    }
    let mut stores = Stores::new(module);
    let mut is_private = FxHashMap::default();
    while let Some(load) = pending.pop() {
        let Some(local) = module.operands(load).next().filter(|&pointer| is_local(module, pointer)) else { continue };
        let is_direct = |user: InstId, index| {
            module.pointer_operand_index(user) == Some(index)
                && matches!(module[user].op, Op::Load { .. } | Op::Store { .. })
                || module.called_intrinsic(user).is_some_and(marks_lifetime)
        };
        if *is_private.entry(local).or_insert_with(|| module.uses(local).all(|used| is_direct(used.user, used.index)))
            && let Some(value) = stores.only_value(module, load).filter(|&value| value != load.into())
        {
            pending.extend(as_load(module, value));
            module.replace_inst(load, value);
        }
    }
    let mut locals: Vec<_> = is_private.into_keys().collect();
    locals.sort_unstable();
    carriers::remove_unread(module, locals);
}
