//! The rules for loops and for calls between functions.

use dixel_ir::{FuncId, Module, SideTable, Span};
use rustc_hash::FxHashSet;

use super::{Findings, require};
use crate::shared::cycles::{blocks_that_lead_to, closing_edges};

pub fn check_function(module: &Module, function: FuncId, findings: &mut Findings) {
    let closing = closing_edges(module, function);
    if closing.is_empty() {
        return;
    }
    let (dominators, mut leads_out) = (module.dominators(function), FxHashSet::default());
    let ends = module.blocks(function).filter(|&block| module.successors(block).next().is_none());
    blocks_that_lead_to(module, ends.collect(), &mut leads_out);
    for (latch, header) in closing {
        let branch = module.terminator(latch).map_or(Span::NONE, |branch| module.span_of(branch));
        findings.note(branch, require(dominators.dominates(header, latch), "a loop in DXIL must have a single entry"));
        findings.note(branch, require(leads_out.contains(&header), "a loop in DXIL must have a way out"));
    }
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
