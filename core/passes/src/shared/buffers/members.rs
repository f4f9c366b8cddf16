//! The globals that stand for the members of constant buffers.

use dixel_dxil::resource::{LayoutType, contained_type};
use dixel_ir::{Diagnostic, GlobalId, MdId, Module};

pub(crate) const LIST: &str = "hlsl.cbs";

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub global: GlobalId,
    /// The global that holds the buffer's handle.
    pub buffer: GlobalId,
    pub offset: u64,
    /// The bytes from there to the next member or to the buffer's end.
    pub room: u64,
}

/// The members in `!hlsl.cbs` that the optimizer has not removed.
pub(crate) fn members(module: &Module) -> Result<Vec<Member>, Diagnostic> {
    let mut members = Vec::new();
    for &record in module.metadata.named(LIST).unwrap_or_default() {
        read_record(module, record, &mut members).ok_or_else(|| {
            module.error_at(record, "each entry of !hlsl.cbs must list a global of type dx.CBuffer, then its members")
        })?;
    }
    Ok(members)
}

/// Whether code still uses a member, as it does until `dxil-cbuffer-access` has run.
pub(crate) fn has_members_in_use(module: &Module) -> bool {
    members(module).is_ok_and(|members| members.iter().any(|member| module.is_referenced(member.global)))
}

fn read_record(module: &Module, record: MdId, members: &mut Vec<Member>) -> Option<()> {
    let global = |node| module.metadata.as_value(node)?.as_global();
    let (&buffer, listed) = module.metadata.as_tuple(record)?.split_first()?;
    let types = &module.types;
    for (index, member) in listed.iter().enumerate().filter_map(|(index, &node)| Some((index, global(node)?))) {
        let buffer = global(buffer).filter(|&buffer| buffer != member)?;
        let contents = contained_type(types, module[buffer].value_type)?;
        let layout = LayoutType::of(types, contents)?;
        let offset = *layout.offsets.get(index)?;
        let end = layout.offsets.get(index + 1).copied().filter(|&next| next > offset).unwrap_or(layout.size);
        members.push(Member { global: member, buffer, offset: offset.into(), room: end.saturating_sub(offset).into() });
    }
    Some(())
}
