//! The order of functions by who calls whom.

use dixel_ir::{Diagnostic, FuncId, InstId, Module};
use rustc_hash::FxHashMap;

use crate::shared::symbols::is_entry_point;

/// The calls in `function` of functions that have a body.
pub(crate) fn calls_of_definitions(module: &Module, function: FuncId) -> impl Iterator<Item = (InstId, FuncId)> {
    let calls = module.function_insts(function).filter_map(|inst| Some((inst, module.callee(inst)?)));
    calls.filter(|&(_, callee)| !module.is_declaration(callee))
}

/// The functions that an entry point or an exported function can reach, each after those that it calls.
pub(crate) fn callees_first(module: &Module) -> Result<Vec<FuncId>, Diagnostic> {
    let is_root = |&function: &FuncId| {
        is_entry_point(module, function)
            || module.is_wrapped(function.into())
            || !module[function].symbol.linkage.is_local()
    };
    let (mut order, mut is_finished) = (Vec::new(), FxHashMap::default());
    for root in module.definitions().into_iter().filter(is_root) {
        if is_finished.contains_key(&root) {
            continue;
        }
        is_finished.insert(root, false);
        let mut path = vec![(root, calls_of_definitions(module, root))];
        while let Some((function, calls)) = path.last_mut() {
            let Some((call, callee)) = calls.next() else {
                is_finished.insert(*function, true);
                order.push(*function);
                path.pop();
                continue;
            };
            match is_finished.get(&callee) {
                Some(true) => {}
                Some(false) => {
                    let message =
                        format!("this call of '{}' is recursive, and DXIL has no recursion", module.name(callee));
                    return Err(module.error_at(call, message));
                }
                None => {
                    is_finished.insert(callee, false);
                    path.push((callee, calls_of_definitions(module, callee)));
                }
            }
        }
    }
    Ok(order)
}
