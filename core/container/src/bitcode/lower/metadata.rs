//! Lowers the metadata that is in use, each node after those that it refers to, cycles aside.

use super::*;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Unseen,
    /// Waiting for what it refers to.
    Open,
    /// As a reference that counts from 1. It is 0 for `null`, and for debug info that LLVM 3.7 does not have.
    Done(u32),
}

/// Stands in a field for a node that is still open; the lower bits are its id.
const OPEN_NODE: u64 = 1 << 63;

#[derive(Default)]
pub(super) struct Tables<'m> {
    states: SideTable<ir::MdId, State>,
    strings: FxHashMap<&'m [u8], u32>,
    kinds: FxHashMap<ir::MdKind, u32>,
    locations: SideTable<ir::MdId, Option<Location>>,
    pub links: debug_info::Links,
}

impl<'m> Lowerer<'m> {
    pub(super) fn prepare_metadata(&mut self) {
        self.view.kinds = codes::metadata::FIXED_KINDS.map(|name| self.view.add_text(name.as_bytes())).into();
        if self.options.debug_info {
            self.metadata.links = debug_info::Links::new(self.module);
        }
    }

    pub(super) fn named_metadata(&mut self) -> Lowered<()> {
        for (name, nodes) in self.module.metadata.all_named() {
            // These go to other parts of the container.
            let is_elsewhere = name.starts_with("dixel.") || name == dixel_dxil::subobject::METADATA;
            if !is_elsewhere && (self.options.debug_info || !name.starts_with("llvm.dbg.")) {
                let nodes = nodes.iter().filter_map(|&node| self.node(node).transpose()).collect::<Lowered<_>>()?;
                let name = self.view.add_text(name.as_bytes());
                self.view.named_metadata.push(NamedMetadata { name, nodes });
            }
        }
        Ok(())
    }

    pub(super) fn attach(&mut self, instruction: u32, attachments: ir::AttachmentsId) -> Lowered<()> {
        let first = self.locals.body.attachments.len();
        for &(kind, node) in &self.module.metadata[attachments] {
            if kind == ir::MdKind::DBG {
                self.locate(instruction, node)?;
            } else if let Some(node) = self.node(node)? {
                let kind = self.kind(kind);
                self.locals.body.attachments.push(Attachment { instruction: Some(instruction), kind, node });
            }
        }
        self.locals.body.attachments[first..].sort();
        Ok(())
    }

    fn kind(&mut self, kind: ir::MdKind) -> u32 {
        if (kind.0 as usize) < codes::metadata::FIXED_KINDS.len() {
            return kind.0;
        }
        *self.metadata.kinds.entry(kind).or_insert_with(|| {
            let name = self.view.add_text(self.module.metadata.kind_name(kind).as_bytes());
            self.view.kinds.push(name);
            self.view.kinds.len() as u32 - 1
        })
    }

    /// Gives a debug location to the instruction that was lowered last.
    pub(super) fn locate(&mut self, instruction: u32, node: ir::MdId) -> Lowered<()> {
        if !self.options.debug_info {
            return Ok(());
        }
        if self.metadata.locations[node].is_none() {
            self.metadata.locations[node] = self.location(node)?;
        }
        let locations = &mut self.locals.body.locations;
        locations.pop_if(|located| located.0 == instruction);
        locations.extend(self.metadata.locations[node].map(|location| (instruction, location)));
        Ok(())
    }

    /// Metadata as a call's argument, where alone it can wrap a function's own value.
    pub(super) fn metadata_argument(&mut self, id: ir::MdId) -> Lowered<Option<Value>> {
        let index = match self.module.metadata.as_value(id).map(|value| self.uncast(value)) {
            Some(value) if !value.is_constant() => {
                let local = Metadata::Value(self.operand(value)?);
                let index = self.add_metadata(local) - 1;
                self.locals.body.local_metadata.push(index);
                Some(index)
            }
            _ => self.lower_metadata(id)?.checked_sub(1),
        };
        Ok(index.map(Value::Metadata))
    }

    /// The index of a node, or `None` if it does not become one.
    pub(super) fn node(&mut self, id: ir::MdId) -> Lowered<Option<u32>> {
        Ok(self.lower_metadata(id)?.checked_sub(1).filter(|&index| self.view.metadata[index as usize].is_node()))
    }

    fn lower_metadata(&mut self, root: ir::MdId) -> Lowered<u32> {
        if let State::Done(reference) = self.metadata.states[root] {
            return Ok(reference);
        }
        let (first, mut stack) = (self.view.metadata.len(), vec![(root, false)]);
        while let Some((id, is_ready)) = stack.pop() {
            if is_ready {
                let reference = self.convert_metadata(id).map_err(|error| error.at(self.module.span_of(id)))?;
                self.metadata.states[id] = State::Done(reference);
            } else if let State::Unseen = self.metadata.states[id] {
                self.metadata.states[id] = State::Open;
                stack.push((id, true));
                stack.extend(
                    self.metadata.links.references(self.module, id).into_iter().rev().map(|next| (next, false)),
                );
            }
        }
        self.close_cycles(first);
        Ok(self.reference(root) as u32)
    }

    fn convert_metadata(&mut self, id: ir::MdId) -> Lowered<u32> {
        Ok(match &self.module.metadata[id] {
            ir::Md::Null => 0,
            ir::Md::String(bytes) => self.string(bytes),
            ir::Md::Value(value) => self.wrap(*value)?,
            ir::Md::Tuple { distinct, operands } => self.tuple(*distinct, operands),
            ir::Md::Debug(node) => self.debug_node(id, node)?,
        })
    }

    fn close_cycles(&mut self, first: usize) {
        let states = &self.metadata.states;
        for metadata in &mut self.view.metadata[first..] {
            let (fields, schema) = match metadata {
                Metadata::Node { operands, .. } => (operands, None),
                Metadata::Debug { fields, schema, .. } => (fields, Some(*schema)),
                _ => continue,
            };
            for (index, field) in fields.iter_mut().enumerate() {
                let is_reference = schema.is_none_or(|schema| schema.operand_order.contains(&(index as u8)));
                if is_reference && *field & OPEN_NODE != 0 {
                    let id: ir::MdId = ir::Id::from_index((*field - OPEN_NODE) as usize);
                    *field = if let State::Done(reference) = states[id] { reference.into() } else { 0 };
                }
            }
        }
    }

    /// What to put in a field that refers to `id`, which has been met.
    pub(super) fn reference(&self, id: ir::MdId) -> u64 {
        match self.metadata.states[id] {
            State::Done(reference) => reference.into(),
            State::Open => OPEN_NODE | ir::Id::index(id) as u64,
            State::Unseen => 0,
        }
    }

    /// Debug info that has no old form is left out of the list, where `null` would be an error.
    pub(super) fn tuple(&mut self, distinct: bool, operands: &[ir::MdId]) -> u32 {
        let is_lost = |id: ir::MdId| self.reference(id) == 0 && matches!(self.module.metadata[id], ir::Md::Debug(_));
        let operands = operands.iter().filter(|&&id| !is_lost(id)).map(|&id| self.reference(id)).collect();
        self.add_metadata(Metadata::Node { distinct, operands })
    }

    pub(super) fn string(&mut self, bytes: &'m [u8]) -> u32 {
        *self.metadata.strings.entry(bytes).or_insert_with(|| {
            let text = self.view.add_text(bytes);
            self.view.metadata.push(Metadata::String(text));
            self.view.metadata.len() as u32
        })
    }

    pub(super) fn wrap(&mut self, constant: ir::Value) -> Lowered<u32> {
        let value = self.constant(constant)?;
        Ok(self.add_metadata(Metadata::Value(value)))
    }

    /// Returns a reference that counts from 1.
    pub(super) fn add_metadata(&mut self, metadata: Metadata) -> u32 {
        self.view.metadata.push(metadata);
        self.view.metadata.len() as u32
    }
}
