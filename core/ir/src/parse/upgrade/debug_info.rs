//! Debug information that is spelled with intrinsics, or is of a version that LLVM 21 does not read.

use crate::intrinsics::Intrinsic;
use crate::{DebugRecordKind, Diagnostic, Flags, Md, MdId, MdKind, Module, Op, Position, TypeId, Value};

const VERSION: u64 = 3;

fn record_kind(intrinsic: Intrinsic) -> Option<DebugRecordKind> {
    match intrinsic {
        Intrinsic::DbgValue => Some(DebugRecordKind::Value),
        Intrinsic::DbgDeclare => Some(DebugRecordKind::Declare),
        Intrinsic::DbgAssign => Some(DebugRecordKind::Assign),
        Intrinsic::DbgLabel => Some(DebugRecordKind::Label),
        _ => None,
    }
}

/// Puts a record in front of each call of `llvm.dbg.*` that has a location.
pub(super) fn calls_to_records(module: &mut Module) {
    for call in module.intrinsic_calls(|intrinsic| record_kind(intrinsic).is_some()) {
        let kind = module.called_intrinsic(call).and_then(record_kind);
        let Some((kind, location)) = kind.zip(module.metadata.attached(module[call].attachments, MdKind::DBG)) else {
            continue;
        };
        let mut operands = module.call_args(call);
        operands.push(Value::Meta(location));
        let record =
            module.create_inst(Op::DebugRecord(kind), TypeId::VOID, Flags::empty(), &operands, module[call].stamp);
        module.place(record, Position::Before(call));
    }
}

/// Removes all debug information unless the module's flags give the current version, and warns if there was any.
pub(super) fn strip_if_outdated(module: &mut Module) -> Option<Diagnostic> {
    let flags = module.metadata.named("llvm.module.flags").unwrap_or_default();
    let version = flags.iter().find_map(|&flag| version_in(module, flag)).unwrap_or(0);
    if version == VERSION || !module.metadata.ids().any(|id| matches!(module.metadata[id], Md::Debug(_))) {
        return None;
    }
    let before = module.revision();
    strip(module);
    (module.revision() != before)
        .then(|| Diagnostic::warning(format!("ignoring debug info with an invalid version ({version})")))
}

fn version_in(module: &Module, flag: MdId) -> Option<u64> {
    let &[_, key, value] = module.metadata.as_tuple(flag)? else { return None };
    module.md_as_u64(value).filter(|_| module.metadata.as_str(key) == Some("Debug Info Version"))
}

fn strip(module: &mut Module) {
    let keep = |kind| kind != MdKind::DBG;
    module.remove_named_metadata("llvm.dbg.cu");
    for inst in module.all_insts().collect::<Vec<_>>() {
        let kept = module.metadata.retain(module[inst].attachments, keep);
        module.set_attachments(inst, kept);
        if let Op::DebugRecord(_) = module[inst].op {
            module.erase(inst);
        }
    }
    for function in module.functions().collect::<Vec<_>>() {
        let kept = module.metadata.retain(module[function].symbol.attachments, keep);
        if kept != module[function].symbol.attachments {
            module[function].symbol.attachments = kept;
        }
    }
    for global in module.globals().collect::<Vec<_>>() {
        let kept = module.metadata.retain(module[global].symbol.attachments, keep);
        if kept != module[global].symbol.attachments {
            module[global].symbol.attachments = kept;
        }
    }
}
