//! Brings the metadata of a lowered module up to date with its code, and keeps all else that it says.

use dixel_ir::{DataLayout, Diagnostic, MdId, Module, TypeId};
use rustc_hash::FxHashMap;

use super::node::{self, Node};
use super::{ENTRY_POINTS, RESOURCES, entries};
use crate::signature::Dependencies;
use crate::{ResourceClass, ShaderFlags, ShaderInfo, Stage};

const VIEW_ID_STATE: &str = "dx.viewIdState";

/// Spells out what DXIL's own triple implies: the target that the metadata names, and vectors aligned as their elements.
pub fn adopt_target(module: &mut Module) -> Result<(), Diagnostic> {
    if module.triple == "dxil-ms-dx"
        && let Some(target) = super::target(module)?
    {
        module.triple = target.triple();
        let layout = DataLayout::parse(&format!("{}-ve", module.types.data_layout().text()));
        module.types.set_data_layout(layout.map_err(Diagnostic::error)?);
    }
    Ok(())
}

/// Writes the flags and the signatures of `info`.
pub fn update_entries(module: &mut Module, info: &ShaderInfo) {
    let by_function: FxHashMap<_, _> = info.entries.iter().map(|entry| (entry.function, entry)).collect();
    edit_records(module, &mut |module, fields| {
        let entry = Node { module, id: fields[0] }.function().and_then(|function| by_function.get(&function));
        if let Some(entry) = entry {
            fields[entries::SIGNATURES] = entries::write_signatures(module, info, entry);
        }
        let flags = entry.map_or(info.flags.combined, |entry| entries::flags_of(info, entry));
        fields[entries::PROPERTIES] = with_flags(module, fields[entries::PROPERTIES], flags);
    });
}

fn edit_records(module: &mut Module, edit: &mut dyn FnMut(&mut Module, &mut [MdId; 5])) {
    let old = module.metadata.named(ENTRY_POINTS).unwrap_or_default().to_vec();
    let edited = |&id: &MdId| {
        let mut fields = std::array::from_fn(|index| Node { module, id }.at(index).id);
        edit(module, &mut fields);
        module.metadata.tuple(&fields)
    };
    let new: Vec<MdId> = old.iter().map(edited).collect();
    if new != old {
        *module.named_metadata_mut(ENTRY_POINTS) = new;
    }
}

fn with_flags(module: &mut Module, properties: MdId, flags: ShaderFlags) -> MdId {
    let mut items = entries::flags_property(module, flags);
    let pairs = Node { module, id: properties }.operands().chunks(2);
    items.extend(pairs.filter(|pair| module.md_as_u32(pair[0]) != Some(entries::SHADER_FLAGS)).flatten());
    node::list(module, &items)
}

/// Keeps the records that `is_used` marks, which are in the table's order, and numbers each class anew.
pub fn retain_resources(module: &mut Module, is_used: &[bool]) {
    let Some(old) = Node::named(module, RESOURCES).next().map(|node| node.id) else { return };
    let mut is_used = is_used.iter().copied();
    let classes = ResourceClass::ALL.iter().map(|&class| {
        let mut records = Node { module, id: old }.at(class as usize).operands().to_vec();
        records.retain(|_| is_used.next().unwrap_or(true));
        for (id, record) in (0..).zip(&mut records) {
            let (mut fields, span) = (Node { module, id: *record }.operands().to_vec(), module.span_of(*record));
            fields[0] = module.md_i32(id);
            *record = module.metadata.tuple(&fields);
            module.metadata.spans[*record] = span;
        }
        node::list(module, &records)
    });
    let classes: Vec<MdId> = classes.collect();
    let new = if classes.iter().all(|&list| list == MdId::NULL) { MdId::NULL } else { module.metadata.tuple(&classes) };
    match new {
        MdId::NULL => _ = module.remove_named_metadata(RESOURCES),
        _ => *module.named_metadata_mut(RESOURCES) = vec![new],
    }
    edit_records(module, &mut |_, fields| {
        if fields[entries::RESOURCES] == old {
            fields[entries::RESOURCES] = new;
        }
    });
}

/// A state that is all zeros is left out.
pub fn set_dependencies(module: &mut Module, stage: Stage, dependencies: Option<Dependencies>) {
    let words = dependencies.map(|dependencies| dependencies.words(stage)).unwrap_or_default();
    if words.iter().all(|&word| word == 0) {
        module.remove_named_metadata(VIEW_ID_STATE);
        return;
    }
    let ty = module.types.array(TypeId::I32, words.len() as u64);
    let words = words.into_iter().map(|word| module.const_i32(word)).collect();
    let array = module.const_aggregate(ty, words);
    let array = module.metadata.value(array);
    let state = module.metadata.tuple(&[array]);
    if module.metadata.named(VIEW_ID_STATE) != Some(&[state]) {
        *module.named_metadata_mut(VIEW_ID_STATE) = vec![state];
    }
}

/// The words of `!dx.viewIdState`.
pub fn dependency_words(module: &Module) -> Vec<u32> {
    let array = Node::named(module, VIEW_ID_STATE).next().and_then(|state| state.at(0).value());
    let words = array.and_then(|array| module.constant(array)).map_or(&[][..], |array| array.operands());
    words.iter().map(|&word| module.as_u32(word).unwrap_or(0)).collect()
}
