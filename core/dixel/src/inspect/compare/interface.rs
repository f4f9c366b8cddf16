//! Compares what an application sees of two shaders. Elements, resources and members are paired by name.

use super::compare_lists;
use crate::inspect::{BufferLayout, Compared, DifferenceSection, Reflection};

type List = Vec<(String, Compared)>;

fn entry(name: &str, value: String) -> (String, Compared) {
    (name.to_owned(), Compared { value, bits: None })
}

impl Reflection {
    /// What differs in the stage, the signatures, the resources and the buffers. Members are compared only where both
    /// sides know them.
    pub fn compare(&self, second: &Self) -> Vec<DifferenceSection> {
        let mut sections = vec![compare_lists("stage", self.stage_list(), second.stage_list())];
        for name in ["inputs", "outputs", "patch constants", "primitives"] {
            sections.push(compare_lists(name, self.signature_list(name), second.signature_list(name)));
        }
        let has_names = self.resources.iter().chain(&second.resources).all(|resource| !resource.name.is_empty());
        let has_members = self.buffers.iter().chain(&second.buffers).all(|buffer| !buffer.members.is_empty());
        let [first_list, second_list] = [self, second].map(|side| side.resource_list(has_names));
        sections.push(compare_lists("resources", first_list, second_list));
        let [first_list, second_list] = [self, second].map(|side| side.member_list(has_names, has_members));
        sections.push(compare_lists("buffers", first_list, second_list));
        sections.retain(|section| !section.differences.is_empty());
        sections
    }

    fn stage_list(&self) -> List {
        let threads = self.threads.map(|[x, y, z]| entry("Thread group", format!("{x} × {y} × {z}")));
        [entry("Stage", self.stage.to_owned())].into_iter().chain(threads).collect()
    }

    fn signature_list(&self, name: &str) -> List {
        let mut list = List::new();
        for element in self.signatures.iter().filter(|each| each.name == name).flat_map(|each| &each.elements) {
            let value = format!("{} {}", element.type_name, element.place());
            list.push((element.semantic.clone(), Compared { value, bits: Some(element.bits) }));
        }
        list
    }

    fn resource_list(&self, has_names: bool) -> List {
        let resources = self.resources.iter().map(|resource| match has_names {
            true => entry(&resource.name, format!("{} at {}", resource.kind, resource.registers)),
            false => entry(&resource.registers, resource.kind.clone()),
        });
        resources.collect()
    }

    fn member_list(&self, has_names: bool, has_members: bool) -> List {
        let mut list = List::new();
        for BufferLayout { resource, size, members, .. } in &self.buffers {
            let buffer = if has_names { &resource.name } else { &resource.registers };
            list.push(entry(buffer, format!("{size} bytes")));
            for member in members.iter().filter(|member| has_members && !member.name.is_empty()) {
                let bits = member.bits.map(|bits| format!(", bits {} to {}", bits.start, bits.end - 1));
                let value = format!("{} at {}{}", member.type_name, member.offset, bits.unwrap_or_default());
                list.push(entry(&format!("{buffer}.{}", member.name), value));
            }
        }
        list
    }
}
