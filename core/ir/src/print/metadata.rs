//! Numbers and prints metadata.

use super::{Entity, Printer};
use crate::{AttachmentsId, DebugField, DebugNode, Md, MdId};

impl Printer<'_> {
    /// Numbers a node and, depth first, the nodes that it refers to.
    pub(super) fn number_node(&mut self, root: MdId) {
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            match &self.module.metadata[id] {
                node @ Md::Tuple { .. } if self.nodes.insert(id) => pending.extend(node.references().rev()),
                Md::Debug(node) if !node.is_inline() && self.nodes.insert(id) => {
                    pending.extend(in_storage_order(node).into_iter().rev());
                }
                _ => {}
            }
        }
    }

    /// Metadata as an operand.
    pub(super) fn metadata(&mut self, id: MdId) -> &mut Self {
        match &self.module.metadata[id] {
            Md::Null => self.put("null"),
            Md::String(bytes) => self.put("!").quoted(bytes),
            Md::Value(value) => self.typed(*value),
            Md::Debug(node) if node.is_inline() => self.debug_node(node),
            Md::Tuple { .. } | Md::Debug(_) => {
                let number = self.nodes.get_index_of(&id).unwrap_or_else(|| {
                    let next = self.nodes.len();
                    self.number_node(id);
                    next
                });
                let start = self.out.text.len();
                self.put("!").number(number).mention(start, Entity::Value(id.into()))
            }
        }
    }

    pub(super) fn attachments(&mut self, list: AttachmentsId, separator: &str) -> &mut Self {
        let metadata = &self.module.metadata;
        for &(kind, node) in &metadata[list] {
            self.put(separator).metadata_name(metadata.kind_name(kind)).put(" ").metadata(node);
        }
        self
    }

    pub(super) fn named_metadata(&mut self, (name, nodes): (&str, &[MdId])) {
        self.metadata_name(name).put(" = ").tuple(nodes);
    }

    pub(super) fn node_definition(&mut self, number: usize) {
        let id = self.nodes[number];
        let node = &self.module.metadata[id];
        self.subject = Entity::Value(id.into());
        self.metadata(id).put(" = ").optional_word(node.is_distinct().then_some("distinct"));
        match node {
            Md::Debug(node) => self.debug_node(node),
            _ => self.tuple(self.module.metadata.as_tuple(id).unwrap_or_default()),
        };
    }

    fn tuple(&mut self, operands: &[MdId]) -> &mut Self {
        self.put("!{").list(operands, |out, &operand| _ = out.metadata(operand)).put("}")
    }

    fn debug_node(&mut self, node: &DebugNode) -> &mut Self {
        self.put("!").put(&node.kind).put("(").list(&node.fields, |out, (label, field)| {
            if !label.is_empty() {
                out.put(label).put(": ");
            }
            match field {
                DebugField::Node(id) => out.metadata(*id),
                DebugField::String(bytes) => out.quoted(bytes),
                DebugField::Int(number) => out.number(*number),
                DebugField::Words(words) => out.put(words),
            };
        });
        self.put(")")
    }

    fn metadata_name(&mut self, name: &str) -> &mut Self {
        self.put("!");
        for (place, byte) in name.bytes().enumerate() {
            if byte.is_ascii_alphabetic() || b"-$._".contains(&byte) || (place > 0 && byte.is_ascii_digit()) {
                self.out.text.push(byte.into());
            } else {
                self.escaped_byte(byte);
            }
        }
        self
    }
}

/// LLVM numbers a debug node's references in the order in which it stores them, not as it prints them.
fn in_storage_order(node: &DebugNode) -> Vec<MdId> {
    let stored_first: &[&str] = match &*node.kind {
        "DISubprogram" => &["file", "scope", "type", "unit", "declaration", "retainedNodes"],
        "DIDerivedType" | "DICompositeType" | "DILexicalBlock" | "DILexicalBlockFile" => &["file", "scope"],
        _ => &[],
    };
    let first = stored_first.iter().filter_map(|label| node.field(label));
    let rest = node.fields.iter().filter(|(label, _)| !stored_first.contains(&&**label)).map(|(_, field)| field);
    first.chain(rest).filter_map(DebugField::as_node).collect()
}
