//! `inline`.

use dixel_ir::{AttrKind, Diagnostic, FuncId, Module};
use rustc_hash::FxHashMap;

use crate::shared::behaviour::is_handle;
use crate::shared::call_graph::{callees_first, calls_of_definitions};
use crate::shared::inlining::inline_into;
use crate::shared::symbols::{is_discardable, is_entry_point, is_library};
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces each call with a copy of the function's body, and erases the functions that are then unused.
    ///
    /// A GPU has no call stack to speak of, and the other passes see only one function at a time. So there is no
    /// cost to weigh: only a library's `noinline` functions are still called afterwards.
    ///
    /// Before:
    /// ```llvm
    /// define internal float @square(float %x) {
    ///   %product = fmul float %x, %x
    ///   ret float %product
    /// }
    /// define float @area(float %side) {
    ///   %result = call float @square(float %side)
    ///   ret float %result
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// define float @area(float %side) {
    ///   %product.i = fmul float %side, %side
    ///   ret float %product.i
    /// ```
    pub static PASS = ("inline", "Function Inlining", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let (order, keeps_calls) = (callees_first(module)?, is_library(module));
    let mut sizes = FxHashMap::default();
    for &function in &order {
        let stays_called = keeps_calls
            && module.attributes.has(module[function].attributes, AttrKind::NoInline)
            && !module.args(function).any(|arg| is_handle(module, arg.into()));
        if stays_called {
            for call in module.calls_of(function) {
                context
                    .remark(module.span_of(call), || format!("not inlined: '{}' is noinline", module.name(function)));
            }
        } else if module.has_uses(function) {
            let inner = calls_of_definitions(module, function).filter_map(|(_, callee)| sizes.get(&callee).copied());
            sizes.insert(function, inner.fold(module.function_insts(function).count() as u64, u64::saturating_add));
        }
    }
    for &function in &order {
        if is_needed(module, function) || !sizes.contains_key(&function) {
            inline_into(module, context, function, &sizes)?;
        }
    }
    for function in order.into_iter().rev() {
        if !is_needed(module, function) && !module.is_referenced(function) {
            module.erase_function(function);
        }
    }
    Ok(())
}

fn is_needed(module: &Module, function: FuncId) -> bool {
    !is_discardable(module[function].symbol.linkage)
        || is_entry_point(module, function)
        || module.is_wrapped(function.into())
}
