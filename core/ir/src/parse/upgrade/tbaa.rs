//! Alias-analysis tags that name only a scalar type, from before they had a base type and an offset.

use crate::{InstId, Md, MdId, Module, TypeId};

pub(super) fn upgrade_tags(module: &mut Module) {
    let Some(kind) = module.metadata.find_kind("tbaa") else { return };
    let older_tag = |inst: InstId| {
        let tag = module.metadata.attached(module[inst].attachments, kind)?;
        let operands = module.metadata.as_tuple(tag)?;
        let is_current = operands.len() >= 3 && matches!(module.metadata[operands[0]], Md::Tuple { .. });
        (!is_current && !operands.is_empty()).then_some((inst, tag))
    };
    for (inst, tag) in module.all_insts().filter_map(older_tag).collect::<Vec<_>>() {
        let tag = with_offset(module, tag);
        let attachments = module.metadata.attach(module[inst].attachments, kind, tag);
        module.set_attachments(inst, attachments);
    }
}

fn with_offset(module: &mut Module, tag: MdId) -> MdId {
    let offset = module.md_int(TypeId::I64, 0);
    match module.metadata.as_tuple(tag) {
        Some(&[name, parent, is_constant]) => {
            let scalar = module.metadata.tuple(&[name, parent]);
            module.metadata.tuple(&[scalar, scalar, offset, is_constant])
        }
        _ => module.metadata.tuple(&[tag, tag, offset]),
    }
}
