//! `dixel-legalize-symbols`.

use dixel_dxil::metadata;
use dixel_ir::{Builder, Diagnostic, FuncId, InstId, Module, Op, TypeId};

use crate::shared::symbols::{CONSTRUCTORS, DESTRUCTORS, is_entry_point, is_library, is_reserved_name};
use crate::{Context, declare_pass};

declare_pass! {
    /// Makes each entry point call the module's constructors and destructors, and renames the functions, globals and
    /// structs whose names DXIL reserves.
    ///
    /// Nothing loads a shader, so nothing would run what `llvm.global_ctors` and `llvm.global_dtors` list. Each thread
    /// has statics of its own, and so runs the constructors first, by rising priority, and the destructors last, by
    /// falling priority. A library keeps its lists for the linker.
    ///
    /// Before:
    /// ```llvm
    /// target triple = "dxil-pc-shadermodel6.6-compute"
    /// @seed = internal global i32 0
    /// @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @sow, ptr null }]
    /// define internal void @sow() {
    ///   store i32 7, ptr @seed
    ///   ret void
    /// }
    /// define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
    ///   ret void
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// define void @main()
    ///   call void @sow()
    ///   ret void
    /// ```
    pub static PASS = ("dixel-legalize-symbols", "Dixel Legalize Symbols", run);
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let (functions, is_library) = (module.definitions(), is_library(module));
    for &function in &functions {
        if is_reserved_name(module.name(function)) {
            rename(module, function, is_library)?;
        }
    }
    for global in Vec::from_iter(module.globals().filter(|&global| is_reserved_name(module.name(global)))) {
        module.set_name(global, &format!("_{}", module.name(global)));
    }
    rename_structs(module);
    if is_library || [CONSTRUCTORS, DESTRUCTORS].iter().all(|list| module.global_named(list).is_none()) {
        return Ok(());
    }
    let is_called = |&function: &FuncId| {
        is_entry_point(module, function) || module.is_wrapped(function.into()) && !module.is_referenced(function)
    };
    let entries: Vec<FuncId> = functions.into_iter().filter(is_called).collect();
    if entries.is_empty() {
        return Ok(());
    }
    let (constructors, mut destructors) = (take_list(module, CONSTRUCTORS)?, take_list(module, DESTRUCTORS)?);
    destructors.reverse();
    for entry in entries {
        let start = module.function_insts(entry).find(|&inst| !matches!(module[inst].op, Op::Alloca { .. }));
        let returns: Vec<InstId> = module.function_insts(entry).filter(|&inst| module[inst].op == Op::Ret).collect();
        let places = start.map(|start| (start, &constructors)).into_iter();
        for (place, callees) in places.chain(returns.into_iter().map(|ret| (ret, &destructors))) {
            module.check_growth(callees.len() as u64).map_err(|error| error.at(module.span_of(place)))?;
            let mut builder = Builder::before(module, place);
            for &callee in callees {
                builder.set_span(builder.span_of(callee));
                builder.call(callee, &[]);
            }
        }
    }
    Ok(())
}

fn rename(module: &mut Module, function: FuncId, is_library: bool) -> Result<(), Diagnostic> {
    let name = module.name(function);
    if is_entry_point(module, function) || is_library && !module[function].symbol.linkage.is_local() {
        let message = format!("'{name}' is visible from outside, and its name is reserved for DXIL's operations");
        return Err(module.error_at(function, message));
    }
    module.set_name(function, &format!("_{name}"));
    Ok(())
}

/// In a module that calls none of DXIL's operations yet, a struct of DXIL's can only be a handle.
fn rename_structs(module: &mut Module) {
    let is_reserved = |&(name, ty): &(&str, TypeId)| {
        name.starts_with("dx.") && (name != "dx.types.Handle" || module.types[ty].parts().any(|it| it != TypeId::PTR))
    };
    let mut structs = Vec::from_iter(module.types.named_structs().filter(is_reserved).map(|(name, _)| name.to_owned()));
    if structs.is_empty()
        || metadata::is_lowered(module)
        || module.functions().any(|function| is_reserved_name(module.name(function)))
    {
        return;
    }
    structs.sort();
    structs.iter().for_each(|name| module.types.rename_struct(name, &format!("_{name}")));
}

/// Erases a list of constructors or destructors, and gives its functions by rising priority.
fn take_list(module: &mut Module, name: &str) -> Result<Vec<FuncId>, Diagnostic> {
    let Some(list) = module.global_named(name) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for record in module.initializer(list).map(|records| module.operands_of(records)).unwrap_or_default() {
        let [priority, callee, ..] = module.operands_of(record)[..] else { continue };
        match callee.as_func().filter(|&callee| module.args(callee).len() == 0).zip(module.as_u32(priority)) {
            Some(call) => found.push(call),
            None if module.is_zero(callee) => {}
            None => {
                let message = format!("each element of '{name}' must be a priority and a function without parameters");
                return Err(module.error_at(list, message));
            }
        }
    }
    module.erase_global(list);
    found.sort_by_key(|&(_, priority)| priority);
    Ok(found.into_iter().map(|(callee, _)| callee).collect())
}
