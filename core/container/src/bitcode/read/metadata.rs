//! Reads metadata and its attachments.

use super::*;
use crate::bitcode::codes::metadata as code;
use crate::bitcode::debug_info::{self, Kind, Schema};

const UNDEFINED: &str = "a record uses metadata that is not defined";
const NOT_A_NODE: &str = "a record uses metadata that is not a node";
const NODE: &Label = &Label("node", "The number of a metadata node.");

#[derive(Default)]
pub(super) struct Scope {
    /// How much metadata lies outside functions.
    shared: u32,
    /// How much belongs to the functions that have ended, whose ids are used again.
    hidden: u32,
    checked: usize,
    checked_names: usize,
    /// Indices into the view's kinds, by the id in the file and by name.
    kinds: FxHashMap<u64, u32>,
    kind_names: FxHashMap<Vec<u8>, u32>,
}

impl Decoder {
    pub(super) fn add_fixed_kinds(&mut self) {
        for name in code::FIXED_KINDS {
            self.kind(name.into());
        }
    }

    fn kind(&mut self, name: Vec<u8>) -> u32 {
        *self.metadata.kind_names.entry(name).or_insert_with_key(|name| {
            let name = self.view.add_text(name);
            self.view.kinds.push(name);
            self.view.kinds.len() as u32 - 1
        })
    }

    pub(super) fn metadata_record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        let metadata = match code {
            code::NAME => {
                self.pending_name = self.text(operands, &Label("name", "The name of the next list of nodes."));
                return Ok(Item::None);
            }
            code::NAMED_NODE => return self.named_metadata(operands),
            code::KIND => {
                let id = operands.number(&Label("id", "The number by which attachments name this kind."))?;
                let kind = self.kind(operands.text(&Label("name", "The kind's name, as it follows `!` in text.")));
                self.metadata.kinds.insert(id, kind);
                return Ok(Item::None);
            }
            _ => self.decode_metadata(code, operands)?,
        };
        if !self.in_function() {
            if self.metadata.hidden > 0 {
                return Err("the module's metadata follows a function's");
            }
            self.metadata.shared += 1;
        }
        self.view.metadata.push(metadata);
        self.view.places.metadata.push(self.place.clone());
        Ok(Item::Metadata(self.view.metadata.len() as u32 - 1))
    }

    fn decode_metadata(&mut self, code: u32, operands: &mut Operands) -> Decoded<Metadata> {
        Ok(match code {
            code::STRING => Metadata::String(self.text(operands, &Label("text", "The string's characters."))),
            code::VALUE => {
                self.ty(operands, &Label("type", "The value's type, as an index."))?;
                Metadata::Value(self.absolute(operands, &Label("value", "The id of the value that is wrapped."))?)
            }
            code::NODE | code::DISTINCT_NODE => {
                const OPERAND: &Label = &Label("operand", "The number of some metadata plus one, or 0 for null.");
                let operands = operands.each(|operands| self.reference(operands, OPERAND).map(u64::from))?;
                Metadata::Node { distinct: code == code::DISTINCT_NODE, operands }
            }
            _ => {
                let schema = debug_info::by_code(code).ok_or("DXIL has no metadata with this record's code")?;
                let distinct = operands.flag(&Label("distinct", "Whether it stays apart from equal nodes."))?;
                Metadata::Debug { distinct, schema, fields: self.debug_fields(schema, operands)? }
            }
        })
    }

    fn debug_fields(&self, schema: &'static Schema, operands: &mut Operands) -> Decoded<Box<[u64]>> {
        if schema.code == debug_info::EXPRESSION {
            return operands.each(|operands| operands.number(&Label("element", "A DWARF operation or its argument.")));
        }
        let read = |field: &'static debug_info::Field| match field.kind {
            Kind::RequiredNode => Ok(u64::from(self.metadata_operand(operands, &field.label)?) + 1),
            kind if kind.is_reference() => self.reference(operands, &field.label).map(u64::from),
            _ => operands.optional(|operands| operands.number(&field.label)),
        };
        schema.fields.iter().map(read).collect()
    }

    fn named_metadata(&mut self, operands: &mut Operands) -> Decoded<Item> {
        let nodes = operands.each(|operands| self.metadata_operand(operands, NODE))?.into_vec();
        self.view.named_metadata.push(NamedMetadata { name: std::mem::take(&mut self.pending_name), nodes });
        self.view.places.named_metadata.push(self.place.clone());
        Ok(Item::NamedMetadata(self.view.named_metadata.len() as u32 - 1))
    }

    pub(super) fn attachments(&mut self, operands: &mut Operands) -> Decoded<Item> {
        const INSTRUCTION: &Label = &Label("instruction", "Its place in the function, counted from 0.");
        let instruction = (operands.remaining() % 2 == 1).then(|| operands.small(INSTRUCTION)).transpose()?;
        if instruction.is_some_and(|index: u32| index as usize >= self.function.body.instructions.len()) {
            return Err("metadata is attached to an instruction that does not exist");
        }
        while !operands.is_empty() {
            let kind = operands.number(&Label("kind", "The id of a kind of attachment."))?;
            let kind = *self.metadata.kinds.get(&kind).ok_or("an attachment's kind is not defined")?;
            let node = self.metadata_operand(operands, NODE)?;
            self.check_node(node)?;
            self.function.body.attachments.push(Attachment { instruction, kind, node });
        }
        Ok(instruction.map_or(Item::None, Item::Instruction))
    }

    /// Turns the id in the operand just taken into an index, which may not be in range yet.
    pub(super) fn metadata_index(&self, id: u32, operands: &mut Operands) -> Decoded<u32> {
        let skipped = if id < self.metadata.shared { 0 } else { self.metadata.hidden };
        let index = id.checked_add(skipped).filter(|&index| index < u32::MAX).ok_or(UNDEFINED)?;
        operands.means(Meaning::Value(Value::Metadata(index)));
        Ok(index)
    }

    fn metadata_operand(&self, operands: &mut Operands, label: &'static Label) -> Decoded<u32> {
        self.metadata_index(operands.small(label)?, operands)
    }

    /// A reference that counts from 1.
    pub(super) fn reference(&self, operands: &mut Operands, label: &'static Label) -> Decoded<u32> {
        let Some(id) = operands.small::<u32>(label)?.checked_sub(1) else {
            operands.means(Meaning::Keyword("null"));
            return Ok(0);
        };
        Ok(self.metadata_index(id, operands)? + 1)
    }

    pub(super) fn defined_metadata(&self, index: u32) -> Decoded<&Metadata> {
        self.view.metadata.get(index as usize).ok_or(UNDEFINED)
    }

    pub(super) fn check_node(&self, index: u32) -> Decoded<()> {
        if self.defined_metadata(index)?.is_node() { Ok(()) } else { Err(NOT_A_NODE) }
    }

    pub(super) fn end_metadata(&mut self) -> Decoded<()> {
        let first = std::mem::replace(&mut self.metadata.checked, self.view.metadata.len());
        for metadata in &self.view.metadata[first..] {
            metadata.references().try_for_each(|index| self.defined_metadata(index).map(drop))?;
            let Metadata::Debug { schema, fields, .. } = metadata else { continue };
            for (_, &string) in schema.fields.iter().zip(fields).filter(|(field, _)| field.kind == Kind::String) {
                if string > 0 && !matches!(self.defined_metadata(string as u32 - 1)?, Metadata::String(_)) {
                    return Err("a name in the debug info is not a string");
                }
            }
        }
        let first = std::mem::replace(&mut self.metadata.checked_names, self.view.named_metadata.len());
        self.view.named_metadata[first..]
            .iter()
            .flat_map(|named| &named.nodes)
            .try_for_each(|&node| self.check_node(node))
    }

    pub(super) fn resolve_metadata_values(&mut self, first: usize) -> Decoded<()> {
        self.view.metadata[first..].iter_mut().try_for_each(|metadata| match metadata {
            Metadata::Value(value) => resolve(value, &self.values),
            _ => Ok(()),
        })
    }

    /// Takes the open function's metadata out of scope, and returns that which wraps its values.
    pub(super) fn end_local_metadata(&mut self) -> Decoded<Vec<u32>> {
        let first = self.metadata.shared + self.metadata.hidden;
        self.resolve_metadata_values(first as usize)?;
        let all = &self.view.metadata;
        if all[first as usize..].iter().flat_map(Metadata::references).any(|index| all[index as usize].is_local()) {
            return Err("a metadata node holds a function's own value");
        }
        self.metadata.hidden = all.len() as u32 - self.metadata.shared;
        Ok((first..all.len() as u32).filter(|&index| all[index as usize].is_local()).collect())
    }
}
