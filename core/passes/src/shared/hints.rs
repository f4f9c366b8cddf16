//! What a shader's attributes ask of its loops, branches and arithmetic.

use dixel_ir::{InstId, MdId, MdKind, Module, Op, Value};

const LOOP: &str = "llvm.loop";
const BRANCH: [&str; 2] = ["hlsl.controlflow.hint", "dx.controlflow.hints"];
const PRECISE: &str = "dx.precise";
pub(crate) const NON_UNIFORM: &str = "dx.nonuniform";
const FORCE_CASE: u64 = 5;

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

/// The kinds of metadata on an instruction that the validator would refuse there, each with the rule that it breaks.
pub(crate) fn misused_hints(
    module: &Module,
    inst: InstId,
    in_library: bool,
) -> impl Iterator<Item = (MdKind, &'static str)> {
    let (metadata, op) = (&module.metadata, module[inst].op);
    metadata[module[inst].attachments].iter().filter_map(move |&(kind, node)| {
        let operands = metadata.as_tuple(node).unwrap_or_default();
        let flag = <[MdId; 1]>::try_from(operands).ok().and_then(|[flag]| module.md_as_u64(flag));
        let (is_right, rule) = match metadata.kind_name(kind) {
            NON_UNIFORM => (
                in_library && matches!(op, Op::Gep { .. }) && flag == Some(1),
                "!dx.nonuniform is !{i32 1} on a GEP in a library; elsewhere a handle's own flag says this",
            ),
            PRECISE => (flag.is_some_and(|flag| flag <= 1), "!dx.precise is !{i32 1} or !{i32 0}"),
            name if name == BRANCH[1] => {
                let choices = || operands.iter().skip(2).map(|&choice| module.md_as_u64(choice));
                let is_known = |choice| matches!(choice, Some(1 | 2)) || choice == Some(FORCE_CASE) && op == Op::Switch;
                let is_torn = [1, 2].into_iter().all(|wanted| choices().any(|choice| choice == Some(wanted)));
                (
                    op.is_terminator() && choices().all(is_known) && !is_torn,
                    "!dx.controlflow.hints asks a branch for either [branch] or [flatten], or a switch for [forcecase]",
                )
            }
            _ => return None,
        };
        (!is_right).then_some((kind, rule))
    })
}
