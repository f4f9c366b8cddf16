//! Keeps the attributes that LLVM 3.7 has, and gives newer ones their old names where they had any.

use super::*;
use crate::bitcode::codes::attribute::{FUNCTION_SLOT, KINDS, RESULT_SLOT};

#[derive(Default)]
pub(super) struct Tables {
    lowered: SideTable<ir::AttrListId, Option<u32>>,
    groups: FxHashMap<AttributeGroup, u32>,
    lists: FxHashMap<Box<[u32]>, u32>,
}

impl Lowerer<'_> {
    pub(super) fn attribute_list(&mut self, id: ir::AttrListId) -> u32 {
        if let Some(list) = self.attributes.lowered[id] {
            return list;
        }
        let (sets, list) = (&self.module.attributes, &self.module.attributes[id]);
        let parameters = (1..).zip(list.params.iter().copied());
        let slots = [(RESULT_SLOT, list.result)].into_iter().chain(parameters).chain([(FUNCTION_SLOT, list.function)]);
        let groups = slots.map(|(slot, set)| (slot, sets[set].iter().flat_map(old_attributes).collect()));
        let list = self.add_attribute_list(groups.collect());
        self.attributes.lowered[id] = Some(list);
        list
    }

    /// `groups` must be sorted by slot.
    pub(super) fn add_attribute_list(&mut self, groups: Vec<(u32, Vec<Attribute>)>) -> u32 {
        let mut list = Vec::new();
        for (slot, mut attributes) in groups.into_iter().filter(|group| !group.1.is_empty()) {
            attributes.sort();
            attributes.dedup();
            list.push(*self.attributes.groups.entry(AttributeGroup { slot, attributes }).or_insert_with_key(|group| {
                self.view.attribute_groups.push(group.clone());
                self.view.attribute_groups.len() as u32 - 1
            }));
        }
        if list.is_empty() {
            return 0;
        }
        *self.attributes.lists.entry(list.into()).or_insert_with_key(|list| {
            self.view.attribute_lists.push(list.clone());
            self.view.attribute_lists.len() as u32
        })
    }
}

/// The attributes with these keywords, of those that LLVM 3.7 has.
pub(super) fn keywords(names: &[&str]) -> Vec<Attribute> {
    names.iter().filter_map(|name| keyword(name, None)).collect()
}

fn keyword(name: &str, number: Option<u64>) -> Option<Attribute> {
    KINDS.iter().position(|kind| kind.0 == name).map(|kind| Attribute::Keyword(kind as u8, number))
}

fn old_attributes(attribute: &ir::Attribute) -> Vec<Attribute> {
    match attribute {
        ir::Attribute::String(key, value) => vec![Attribute::Text(c_string(key), c_string(value))],
        ir::Attribute::Int(kind, number) => keyword(kind.name(), Some(*number)).into_iter().collect(),
        ir::Attribute::Text(ir::AttrKind::Memory, effects) => keywords(memory_keywords(effects)),
        ir::Attribute::Text(ir::AttrKind::Captures, parts) if &**parts == "none" => keywords(&["nocapture"]),
        ir::Attribute::Flag(kind) | ir::Attribute::Type(kind, _) | ir::Attribute::Text(kind, _) => {
            keywords(&[kind.name()])
        }
    }
}

/// A zero ends the string in its record.
fn c_string(text: &str) -> Box<[u8]> {
    text.bytes().take_while(|&byte| byte != 0).collect()
}

fn memory_keywords(effects: &str) -> &'static [&'static str] {
    let only_arguments = effects.starts_with("argmem:") && !effects.contains(',');
    match (effects.contains("write"), only_arguments) {
        _ if effects == "none" => &["readnone"],
        (false, false) => &["readonly"],
        (false, true) => &["readonly", "argmemonly"],
        (true, true) => &["argmemonly"],
        (true, false) => &[],
    }
}
