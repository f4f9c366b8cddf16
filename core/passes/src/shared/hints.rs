//! What a shader's attributes ask of its loops, branches and arithmetic.

use dixel_ir::{InstId, MdId, MdKind, Module, Value};

const LOOP: &str = "llvm.loop";
const BRANCH: [&str; 2] = ["hlsl.controlflow.hint", "dx.controlflow.hints"];
const PRECISE: &str = "dx.precise";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoopHint {
    /// `[unroll]`
    Unroll,
    /// `[unroll(n)]`
    UnrollUpTo(u64),
    /// `[loop]`
    Keep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BranchHint {
    Branch,
    Flatten,
}

fn attached(module: &Module, inst: InstId, name: &str) -> Option<(MdKind, MdId)> {
    module.metadata[module[inst].attachments].iter().copied().find(|&(kind, _)| module.metadata.kind_name(kind) == name)
}

fn attach(module: &mut Module, inst: InstId, (kind, node): (MdKind, MdId)) {
    let attachments = module.metadata.attach(module[inst].attachments, kind, node);
    module.set_attachments(inst, attachments);
}

/// The hint on a branch that closes a loop.
pub(crate) fn loop_hint(module: &Module, branch: InstId) -> Option<LoopHint> {
    let metadata = &module.metadata;
    metadata.as_tuple(attached(module, branch, LOOP)?.1)?.iter().find_map(|&property| {
        let (&name, values) = metadata.as_tuple(property)?.split_first()?;
        match metadata.as_str(name)?.strip_prefix("llvm.loop.unroll.")? {
            "full" | "enable" => Some(LoopHint::Unroll),
            "count" => module.md_as_u64(*values.first()?).map(LoopHint::UnrollUpTo),
            "disable" => Some(LoopHint::Keep),
            _ => None,
        }
    })
}

pub(crate) fn has_loop_hint(module: &Module, branch: InstId) -> bool {
    attached(module, branch, LOOP).is_some()
}

pub(crate) fn copy_loop_hint(module: &mut Module, from: InstId, to: InstId) {
    attached(module, from, LOOP).into_iter().for_each(|hint| attach(module, to, hint));
}

pub(crate) fn drop_loop_hint(module: &mut Module, branch: InstId) {
    if let Some((dropped, _)) = attached(module, branch, LOOP) {
        let others = module.metadata.retain(module[branch].attachments, |kind| kind != dropped);
        module.set_attachments(branch, others);
    }
}

pub(crate) fn branch_hint(module: &Module, branch: InstId) -> Option<BranchHint> {
    let (_, hint) = BRANCH.iter().find_map(|name| attached(module, branch, name))?;
    match module.md_as_u32(*module.metadata.as_tuple(hint)?.last()?)? {
        1 => Some(BranchHint::Branch),
        2 => Some(BranchHint::Flatten),
        _ => None,
    }
}

/// Whether an instruction or a global is marked.
pub(crate) fn is_precise(module: &Module, value: impl Into<Value>) -> bool {
    let attachments = match value.into() {
        Value::Inst(inst) => module[inst].attachments,
        Value::Global(global) => module[global].symbol.attachments,
        _ => return false,
    };
    module.metadata[attachments].iter().any(|&(kind, _)| module.metadata.kind_name(kind) == PRECISE)
}

pub(crate) fn mark_precise(module: &mut Module, inst: InstId) {
    let one = module.md_i32(1);
    let mark = (module.metadata.kind(PRECISE), module.metadata.tuple(&[one]));
    attach(module, inst, mark);
}
