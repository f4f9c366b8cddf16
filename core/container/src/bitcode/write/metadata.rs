//! Writes metadata: the module's, that which wraps a function's values, and attachments.

use super::*;
use crate::bitcode::codes::metadata as code;
use crate::bitcode::debug_info::Kind;

impl Writer<'_> {
    pub(super) fn metadata(&mut self) {
        let view = self.view;
        let shared = || view.metadata.iter().enumerate().filter(|(_, metadata)| !metadata.is_local());
        for (index, _) in shared() {
            self.metadata_ids[index] = self.module_metadata;
            self.module_metadata += 1;
        }
        if self.module_metadata > 0 || !view.named_metadata.is_empty() {
            self.stream.enter(block::METADATA, 3);
            abbreviations::define_for_metadata(&mut self.stream);
            shared().for_each(|(_, metadata)| self.metadata_record(metadata, &Body::default()));
            view.named_metadata.iter().for_each(|named| self.named_metadata(named));
            self.stream.end();
        }
        if !view.kinds.is_empty() {
            self.stream.enter(block::METADATA, 3);
            (0u32..).zip(&view.kinds).for_each(|(id, &name)| self.push(id).push_text(name).emit(code::KIND));
            self.stream.end();
        }
    }

    pub(super) fn local_metadata(&mut self, body: &Body) {
        if body.local_metadata.is_empty() {
            return;
        }
        self.stream.enter(block::METADATA, 3);
        for (id, &index) in (self.module_metadata..).zip(&body.local_metadata) {
            self.metadata_ids[index as usize] = id;
            self.metadata_record(&self.view.metadata[index as usize], body);
        }
        self.stream.end();
    }

    pub(super) fn attachments(&mut self, body: &Body) {
        if body.attachments.is_empty() {
            return;
        }
        self.stream.enter(block::ATTACHMENTS, 3);
        for attachments in body.attachments.chunk_by(|a, b| a.instruction == b.instruction) {
            self.record.extend(attachments[0].instruction.map(u64::from));
            for attachment in attachments {
                self.push(attachment.kind).push_id(Value::Metadata(attachment.node));
            }
            self.emit(code::ATTACHMENT);
        }
        self.stream.end();
    }

    /// Renumbers a reference that counts from 1.
    pub(super) fn reference(&self, reference: u64) -> u64 {
        reference.checked_sub(1).map_or(0, |index| u64::from(self.metadata_ids[index as usize]) + 1)
    }

    fn metadata_record(&mut self, metadata: &Metadata, body: &Body) {
        match metadata {
            Metadata::String(text) => self.push_text(*text).emit(code::STRING),
            Metadata::Value(value) => self.push(self.view.type_of(*value, body).0).push_id(*value).emit(code::VALUE),
            Metadata::Node { distinct, operands } => {
                for &operand in operands {
                    self.push(self.reference(operand));
                }
                self.emit(if *distinct { code::DISTINCT_NODE } else { code::NODE });
            }
            Metadata::Debug { distinct, schema, fields } => {
                self.push(*distinct);
                for (index, &field) in fields.iter().enumerate() {
                    self.push(match schema.fields.get(index).map(|field| field.kind) {
                        Some(Kind::RequiredNode) => self.reference(field).saturating_sub(1),
                        Some(kind) if kind.is_reference() => self.reference(field),
                        _ => field,
                    });
                }
                self.emit(schema.code);
            }
        }
    }

    fn named_metadata(&mut self, named: &NamedMetadata) {
        self.push_text(named.name).emit(code::NAME);
        for &node in &named.nodes {
            self.push_id(Value::Metadata(node));
        }
        self.emit(code::NAMED_NODE);
    }
}
