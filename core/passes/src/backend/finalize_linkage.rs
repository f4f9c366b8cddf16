//! `dxil-finalize-linkage`.

use dixel_ir::{Diagnostic, FuncId, Linkage, Module, Visibility};

use crate::shared::symbols::{is_discardable, is_entry_point};
use crate::{Context, declare_pass};

declare_pass! {
    /// Makes internal whatever the shader does not export, and erases such functions if nothing calls them.
    ///
    /// Only entry points, and external functions with default visibility, stay visible. DXIL has no private
    /// linkage, so private globals become internal. So do unused external ones, which `globaldce` then removes.
    ///
    /// Before:
    /// ```llvm
    /// @table = private constant [2 x i32] [i32 1, i32 2]
    /// @unused = global i32 0
    /// define hidden i32 @helper() {
    ///   %first = load i32, ptr @table
    ///   ret i32 %first
    /// }
    /// define i32 @exported() {
    ///   %result = call i32 @helper()
    ///   ret i32 %result
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// @table = internal constant [2 x i32] [i32 1, i32 2]
    /// @unused = internal global i32 0
    /// define internal i32 @helper() {
    /// define i32 @exported() {
    /// ```
    pub static PASS = ("dxil-finalize-linkage", "DXIL Finalize Linkage", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let hidden: Vec<FuncId> = module.functions().filter(|&function| !stays_visible(module, function)).collect();
    for function in hidden {
        if module[function].symbol.linkage == Linkage::External && !module.is_declaration(function) {
            module[function].symbol.set_linkage(Linkage::Internal);
        }
        let may_go = module.is_declaration(function) || is_discardable(module[function].symbol.linkage);
        if may_go && !module.is_referenced(function) {
            module.erase_function(function);
        }
    }
    for global in module.globals().collect::<Vec<_>>() {
        let becomes_internal = match module[global].symbol.linkage {
            Linkage::Private => true,
            Linkage::External => module.initializer(global).is_some() && !module.is_referenced(global),
            _ => false,
        };
        if becomes_internal {
            module[global].symbol.set_linkage(Linkage::Internal);
        }
    }
    Ok(())
}

fn stays_visible(module: &Module, function: FuncId) -> bool {
    let symbol = &module[function].symbol;
    module.intrinsic(function).is_some()
        || (symbol.linkage == Linkage::External && symbol.visibility == Visibility::Default)
        || is_entry_point(module, function)
}
