//! `globaldce`.

use dixel_ir::{Diagnostic, Module, Value};
use rustc_hash::FxHashSet;

use crate::shared::symbols::{is_discardable, is_entry_point};
use crate::{Context, declare_pass};

declare_pass! {
    /// Erases the functions, declarations and globals that nothing visible outside the module can reach.
    ///
    /// The validator refuses a global that is never used, and dead code may hold things that DXIL forbids.
    ///
    /// Before:
    /// ```llvm
    /// @dead = internal global i32 1
    /// @live = internal global i32 2
    /// define internal i32 @never_called() {
    ///   %value = load i32, ptr @dead
    ///   ret i32 %value
    /// }
    /// define i32 @exported() {
    ///   %value = load i32, ptr @live
    ///   ret i32 %value
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// @live = internal global i32 2
    /// define i32 @exported() {
    /// ```
    pub static PASS = ("globaldce", "Dead Global Elimination", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let live = reachable_symbols(module);
    for function in module.functions().filter(|&function| !live.contains(&function.into())).collect::<Vec<_>>() {
        module.erase_function(function);
    }
    for global in module.globals().filter(|&global| !live.contains(&global.into())).collect::<Vec<_>>() {
        module.erase_global(global);
    }
    Ok(())
}

fn reachable_symbols(module: &Module) -> FxHashSet<Value> {
    let functions = module.functions().filter(|&function| {
        !module.is_declaration(function)
            && (!is_discardable(module[function].symbol.linkage) || is_entry_point(module, function))
    });
    let globals = module
        .globals()
        .filter(|&global| module.initializer(global).is_some() && !is_discardable(module[global].symbol.linkage));
    let resources = dixel_dxil::metadata::resource_symbols(module);
    let mut pending: Vec<Value> = functions.map(Value::from).chain(globals.chain(resources).map(Value::from)).collect();
    let mut live: FxHashSet<Value> = pending.iter().copied().collect();
    while let Some(holder) = pending.pop() {
        let reach = |held: Value| {
            if module.names_global(held) && live.insert(held) {
                pending.push(held);
            }
        };
        match holder {
            Value::Func(function) => {
                module.function_insts(function).flat_map(|inst| module.operands(inst)).for_each(reach)
            }
            Value::Global(global) => module.initializer(global).into_iter().for_each(reach),
            _ => module.operands_of(holder).into_iter().for_each(reach),
        }
    }
    live
}
