//! `dixel-inline`.

use dixel_dxil::Stage;
use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{Diagnostic, FuncId, Intrinsic, Linkage, Module, TypeId, Value};
use rustc_hash::FxHashMap;

use crate::shared::call_graph::{callees_first, calls_of_definitions};
use crate::shared::globals::{demote, variables_in_sight};
use crate::shared::inlining::inline_into;
use crate::shared::memory::{CONSTANT_BUFFER_SPACE, is_storable};
use crate::shared::propagation::propagate;
use crate::shared::scalars::replace_locals;
use crate::shared::symbols::{is_entry_point, is_library, is_whole_shader};
use crate::{Context, declare_pass};

declare_pass! {
    /// Inlines the calls that a shader cannot keep, and erases the blocks that nothing can reach.
    ///
    /// A call stays only if it passes plain numbers, and its callee touches no resource and does nothing that only an
    /// entry may do. Handles, pointers and vectors are made legal within one function, and only in its reachable
    /// blocks. DXIL has no recursion, so that is an error, unless no entry point leads to it or it lies behind a
    /// condition that folds to false. A library that names no validator keeps its calls.
    ///
    /// Afterwards every block is reachable, and no handle, pointer or vector crosses a call outside a library.
    ///
    /// Before:
    /// ```llvm
    /// target triple = "dxil-pc-shadermodel6.6-compute"
    /// define internal void @clear(ptr %value) {
    ///   store i32 0, ptr %value
    ///   ret void
    /// }
    /// define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
    ///   %local = alloca i32
    ///   call void @clear(ptr %local)
    ///   ret void
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %local = alloca i32, align 4
    ///   store i32 0, ptr %local, align 4
    ///   ret void
    /// ```
    pub static PASS = ("dixel-inline", "Dixel Inline", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let functions = module.definitions();
    for &function in &functions {
        erase_unreachable_blocks(module, function);
    }
    let is_library = is_library(module);
    if is_library && context.validator(module).is_none() || matches!(functions[..], [only] if !module.has_uses(only)) {
        return Ok(());
    }
    let sizes = inlined_sizes(module).or_else(|_| {
        cut_dead_calls(module, context, &functions)?;
        inlined_sizes(module)
    })?;
    let has_entry_point = functions.iter().any(|&function| is_entry_point(module, function));
    for function in functions {
        let is_useless = sizes.contains_key(&function) || has_entry_point && !passes_numbers(module, function);
        let is_exported = is_library && !module[function].symbol.linkage.is_local();
        if is_useless && !is_exported && !is_entry_point(module, function) {
            // Nothing outside a shader can call it, so `globaldce` may have it.
            module[function].symbol.set_linkage(Linkage::Internal);
        } else {
            inline_into(module, context, function, &sizes)?;
            erase_unreachable_blocks(module, function);
        }
    }
    Ok(())
}

/// Removes the branches that are never taken, and hides the functions that only code outside a shader could call.
fn cut_dead_calls(module: &mut Module, context: &mut Context, functions: &[FuncId]) -> Result<(), Diagnostic> {
    let is_shader = is_whole_shader(module);
    variables_in_sight(module).into_iter().for_each(|global| _ = demote(module, context, global));
    for &function in functions {
        if is_shader && !is_entry_point(module, function) && !module.is_wrapped(function.into()) {
            module[function].symbol.set_linkage(Linkage::Internal);
        }
        replace_locals(module, context, function)?;
    }
    propagate(module, context, functions.iter().copied());
    context.remarks.clear();
    Ok(())
}

/// The functions that must be inlined, each with its size once its own calls are.
fn inlined_sizes(module: &Module) -> Result<FxHashMap<FuncId, u64>, Diagnostic> {
    let mut sizes = FxHashMap::default();
    for function in callees_first(module)?.into_iter().filter(|&function| module.has_uses(function)) {
        let inner: Vec<u64> =
            calls_of_definitions(module, function).filter_map(|(_, callee)| sizes.get(&callee).copied()).collect();
        if !inner.is_empty() || !can_stay_a_function(module, function) {
            let own = module.function_insts(function).count() as u64;
            sizes.insert(function, inner.into_iter().fold(own, u64::saturating_add));
        }
    }
    Ok(sizes)
}

fn passes_numbers(module: &Module, function: FuncId) -> bool {
    module.types[module.function_type(function)].parts().all(|ty| ty == TypeId::VOID || is_storable(ty))
}

fn can_stay_a_function(module: &Module, function: FuncId) -> bool {
    let is_resource = |value: Value| {
        module.types.as_target(module.type_of(value)).is_some() || module.address_space(value) == CONSTANT_BUFFER_SPACE
    };
    let is_for_entries = |inst| {
        matches!(module.called_intrinsic(inst), Some(Intrinsic::DxLoadInput | Intrinsic::DxStoreOutput))
            || derived::called_by(module, inst).is_some_and(|op| {
                !op.is_allowed_in(Stage::Library) || matches!(op, DxilOp::LoadInput | DxilOp::StoreOutput)
            })
    };
    passes_numbers(module, function)
        && !module.function_insts(function).any(is_for_entries)
        && !module.function_insts(function).flat_map(|inst| module.operands(inst)).any(is_resource)
}
