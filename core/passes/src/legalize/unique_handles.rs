//! `dixel-check-handles`.

use dixel_dxil::resource::creates_handle;
use dixel_ir::analysis::address::Address;
use dixel_ir::{Diagnostic, InstId, Intrinsic, Module, Op, SideTable, TypeId, Value};
use rustc_hash::FxHashMap;

use crate::{Context, declare_pass};

declare_pass! {
    /// Refuses an access to a resource that may be either of two declarations.
    ///
    /// HLSL lets a local variable or a parameter hold a resource, provided that each access comes down to one
    /// global once calls are inlined and constants are folded. Only the index into an array of resources, or into a
    /// descriptor heap, may be chosen at run time. The pass changes nothing.
    pub static PASS = ("dixel-check-handles", "Dixel Check Handles", run).preserving_analyses();
}

const NOT_UNIQUE: &str = "local resource not guaranteed to map to unique global resource";
const HELP: &str = "access each resource in its own branch, or index a global array of resources";

/// Up to two calls, for different bindings, that can have made a handle.
type Origins = [Option<InstId>; 2];

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut origins: SideTable<InstId, Origins> = SideTable::default();
    let mut pending = module.intrinsic_calls(creates_handle);
    pending.iter().for_each(|&creation| origins[creation][0] = Some(creation));
    let mut mixed = Vec::new();
    while let Some(handle) = pending.pop() {
        let merges = module.users(handle).filter(|&user| matches!(module[user].op, Op::Phi | Op::Select));
        for (merge, creation) in merges.flat_map(|merge| origins[handle].map(|at| (merge, at))).collect::<Vec<_>>() {
            match (origins[merge], creation) {
                ([None, _], Some(_)) => origins[merge][0] = creation,
                ([Some(known), None], Some(other)) if !is_same_binding(module, known, other) => {
                    origins[merge][1] = creation;
                    mixed.push(merge);
                }
                _ => continue,
            }
            pending.push(merge);
        }
    }
    mixed.sort_unstable();
    for merge in mixed {
        if let Some(access) = module.users(merge).filter(|&user| matches!(module[user].op, Op::Call(_))).min() {
            let error = module
                .error_at(choice(module, merge), NOT_UNIQUE)
                .at(module.span_of(access))
                .with_label(module.span_of(access), "it is accessed here")
                .with_help(HELP);
            let creations = origins[merge].into_iter().flatten();
            context.report(creations.fold(error, |error, at| error.with_label(module.span_of(at), "it may be this")));
        }
    }
    context.diagnostics.extend(mixed_arrays(module));
    Ok(())
}

/// An error at the store that gives a local array a second binding, if the array is then indexed at run time.
fn mixed_arrays(module: &Module) -> Vec<Diagnostic> {
    let stores_of = |creation| {
        let stores = module.users(creation).filter(|&user| matches!(module[user].op, Op::Store { .. }));
        stores.map(move |store| (store, creation))
    };
    let mut stores: Vec<_> = module.intrinsic_calls(creates_handle).into_iter().flat_map(stores_of).collect();
    stores.sort_unstable();
    // A struct may hold several such arrays, which their elements' types mostly tell apart.
    let (mut firsts, mut mixing) = (FxHashMap::default(), FxHashMap::default());
    for (store, creation) in stores {
        let array: (Value, TypeId) = (Address::of(module, module.operand(store, 1)).root, module[creation].ty);
        if !is_same_binding(module, *firsts.entry(array).or_insert(creation), creation) {
            mixing.entry(array).or_insert(store);
        }
    }
    if mixing.is_empty() {
        return Vec::new();
    }
    let fault = |load: InstId| {
        let address = Some(Address::of(module, module.operand(load, 0))).filter(|it| !it.terms.is_empty())?;
        let error = module.error_at(mixing.remove(&(address.root, module[load].ty))?, NOT_UNIQUE);
        Some(error.with_label(module.span_of(load), "it is accessed here").with_help(HELP))
    };
    module.all_insts().filter(|&inst| matches!(module[inst].op, Op::Load { .. })).filter_map(fault).collect()
}

/// The branch that decides which way a phi is reached, where that is plain to see. Otherwise the merge itself.
fn choice(module: &Module, merge: InstId) -> InstId {
    let sources = module[merge]
        .block
        .filter(|_| module[merge].op == Op::Phi)
        .into_iter()
        .flat_map(|block| module.predecessors(block));
    let nearby = sources.flat_map(|source| [source].into_iter().chain(module.predecessors(source)));
    nearby
        .filter_map(|block| module.terminator(block))
        .find(|&branch| module.operands(branch).len() > 1)
        .unwrap_or(merge)
}

fn is_same_binding(module: &Module, first: InstId, second: InstId) -> bool {
    let is_from_heap = module.called_intrinsic(first) == Some(Intrinsic::DxResourceHandleFromHeap);
    module.callee(first) == module.callee(second)
        && (is_from_heap || (0..3).all(|index| module.operand(first, index) == module.operand(second, index)))
}
