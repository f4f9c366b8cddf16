//! Metadata edits and queries that need the rest of the module.

use super::Module;
use crate::store::SideTable;
use crate::{Md, MdId, TypeId, Value};

impl Module {
    /// `i32 value`, as metadata.
    pub fn md_i32(&mut self, value: u32) -> MdId {
        self.md_int(TypeId::I32, value.into())
    }

    pub fn md_int(&mut self, ty: TypeId, value: u64) -> MdId {
        let constant = self.const_bits(ty, value.into());
        self.metadata.value(constant)
    }

    /// The integer that the metadata wraps, zero-extended.
    pub fn md_as_u64(&self, id: MdId) -> Option<u64> {
        self.as_u64(self.metadata.as_value(id)?)
    }

    pub fn md_as_u32(&self, id: MdId) -> Option<u32> {
        self.as_u32(self.metadata.as_value(id)?)
    }

    /// The nodes of `!name = !{...}`, which is added at the end if it is new.
    pub fn named_metadata_mut(&mut self, name: &str) -> &mut Vec<MdId> {
        self.revision += 1;
        self.metadata.named.entry(name.into()).or_default()
    }

    pub fn remove_named_metadata(&mut self, name: &str) -> Option<Vec<MdId>> {
        let nodes = self.metadata.named.shift_remove(name)?;
        self.revision += 1;
        Some(nodes)
    }

    /// Merges equal nodes that were defined through [`crate::Metadata::define`], wherever they are referred to.
    pub fn unique_metadata(&mut self) {
        let mut merged: SideTable<MdId, Option<MdId>> = SideTable::default();
        let mut any_merged = false;
        for id in self.metadata_post_order() {
            let nodes = &mut self.metadata.nodes;
            nodes.withdraw(id);
            nodes[id].map_references(&|inner| merged[inner].unwrap_or(inner));
            // A node that holds itself cannot be told from its contents.
            let holds_itself = nodes[id].references().any(|inner| inner == id);
            if let (Md::Tuple { distinct, .. }, true) = (&mut nodes[id], holds_itself) {
                *distinct = true;
            }
            if nodes[id].is_distinct() {
                continue;
            }
            merged[id] = nodes.find(&nodes[id]);
            match merged[id] {
                Some(_) => any_merged = true,
                None => nodes.publish(id),
            }
        }
        if any_merged {
            self.remap_metadata(&|mut id| {
                while let Some(kept) = merged[id] {
                    id = kept;
                }
                id
            });
        }
    }

    /// Tuples and debug nodes, each after the uniqued nodes that it refers to, cycles aside.
    fn metadata_post_order(&self) -> Vec<MdId> {
        let is_node = |&id: &MdId| matches!(self.metadata[id], Md::Tuple { .. } | Md::Debug(_));
        let mut seen: SideTable<MdId, bool> = SideTable::default();
        let mut order = Vec::new();
        let mut stack: Vec<(MdId, bool)> =
            self.metadata.nodes.ids().rev().filter(is_node).map(|id| (id, false)).collect();
        while let Some((id, finished)) = stack.pop() {
            if finished {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id], true) {
                stack.push((id, true));
                let inner = self.metadata[id].references().filter(is_node);
                stack.extend(inner.filter(|&inner| !self.metadata[inner].is_distinct()).map(|inner| (inner, false)));
            }
        }
        order
    }

    fn remap_metadata(&mut self, map: &dyn Fn(MdId) -> MdId) {
        let metadata = &mut self.metadata;
        for node in metadata.nodes.items_mut() {
            node.map_references(map);
        }
        let attached = metadata.attachments.items_mut().iter_mut().flatten().map(|(_, node)| node);
        for id in attached.chain(metadata.named.values_mut().flatten()) {
            *id = map(*id);
        }
        for slot in self.operands.items_mut() {
            if let Value::Meta(id) = slot.value.unpack() {
                slot.value = Value::Meta(map(id)).pack();
            }
        }
    }
}
