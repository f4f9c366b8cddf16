//! The rules of an entry's stage hold in the functions that it calls, too. Validators look there from 1.8.

use dixel_dxil::ops::DxilOp;
use dixel_dxil::{Entry, GROUP_SHARED, ShaderInfo, Stage};
use dixel_ir::{InstId, Module};
use rustc_hash::FxHashSet;

use super::{Checked, Findings, require, stages};
use crate::shared::call_graph::calls_of_definitions;

pub fn check(module: &Module, info: &ShaderInfo, findings: &mut Findings) {
    if !info.validator_at_least(8) {
        return;
    }
    // A function is read once for each kind of entry, however many there are.
    let mut seen = FxHashSet::default();
    for entry in info.entries.iter().filter(|entry| entry.stage != Stage::Library) {
        let mut pending = vec![entry.function];
        while let Some(caller) = pending.pop() {
            for (_, callee) in calls_of_definitions(module, caller) {
                if seen.insert((callee, entry.stage.number(), stages::has_quads(entry))) {
                    pending.push(callee);
                    for inst in module.function_insts(callee) {
                        findings.note(module.span_of(inst), check_instruction(module, info, entry, inst));
                    }
                }
            }
        }
    }
}

fn check_instruction(module: &Module, info: &ShaderInfo, entry: &Entry, inst: InstId) -> Checked {
    let is_shared = |operand| module.types.address_space(module.type_of(operand)) == Some(GROUP_SHARED);
    require(entry.stage.has_thread_groups() || !module.operands(inst).any(is_shared), stages::NO_GROUP)?;
    let op = DxilOp::called_by(module, inst).filter(|op| module.operand_count(inst) == op.param_types().len() + 2);
    op.map_or(Ok(()), |op| stages::check_operation(module, info, Some(entry), inst, op))
}
