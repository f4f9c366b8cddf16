//! The rules for loops and for calls between functions.

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::{BlockId, FuncId, Module, SideTable, Span};
use rustc_hash::FxHashSet;

use super::{Findings, require};

pub fn check_function(module: &Module, function: FuncId, findings: &mut Findings) {
    let dominators = module.dominators(function);
    let leads_out = blocks_that_lead_out(module, function);
    let mut is_earlier = FxHashSet::default();
    for block in reverse_post_order(module, function) {
        is_earlier.insert(block);
        for header in module.successors(block).filter(|successor| is_earlier.contains(successor)) {
            let branch = module.terminator(block).map_or(Span::NONE, |branch| module.span_of(branch));
            findings
                .note(branch, require(dominators.dominates(header, block), "a loop in DXIL must have a single entry"));
            findings.note(branch, require(leads_out.contains(&header), "a loop in DXIL must have a way out"));
        }
    }
}

fn blocks_that_lead_out(module: &Module, function: FuncId) -> FxHashSet<BlockId> {
    let mut leads_out = FxHashSet::default();
    let mut pending: Vec<BlockId> =
        module.blocks(function).filter(|&block| module.successors(block).next().is_none()).collect();
    while let Some(block) = pending.pop() {
        if leads_out.insert(block) {
            pending.extend(module.predecessors(block));
        }
    }
    leads_out
}

/// Peels off the functions that call no other that is left. Those that remain are in a cycle, or lead to one.
pub fn check_recursion(module: &Module, findings: &mut Findings) {
    let definitions = module.definitions();
    let callers = |function| module.calls_of(function).into_iter().filter_map(|call| module.function_of(call));
    let mut open_calls: SideTable<FuncId, u32> = SideTable::default();
    for caller in definitions.iter().flat_map(|&function| callers(function)) {
        open_calls[caller] += 1;
    }
    let mut leaves: Vec<FuncId> = definitions.iter().copied().filter(|&function| open_calls[function] == 0).collect();
    while let Some(leaf) = leaves.pop() {
        for caller in callers(leaf) {
            open_calls[caller] -= 1;
            leaves.extend((open_calls[caller] == 0).then_some(caller));
        }
    }
    for &function in definitions.iter().filter(|&&function| open_calls[function] > 0) {
        if let Some(&call) = module.calls_of(function).first() {
            findings.note(module.span_of(call), Err("DXIL has no recursion".into()));
        }
    }
}
