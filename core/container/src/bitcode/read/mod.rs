//! Turns bytes into a view, trusting nothing in them.
//!
//! A reference to a value that comes later is held as `Value::Index` of its id until its scope ends.

mod constants;
mod declarations;
mod function;
mod instruction;
mod metadata;
mod operands;
mod types;

use std::ops::Range;

pub(super) use operands::{Meaning, Note};
use rustc_hash::FxHashMap;

use self::operands::Operands;
use super::codes::{self, block};
use super::view::*;
use crate::bitstream::{Entry, StreamReader};
use crate::field::{Label, ReadError};

type Decoded<T> = Result<T, &'static str>;

/// Reads a module from the bitcode of a DXIL, ILDB or STAT part. An error's position counts from the start of `bytes`.
pub fn read(bytes: &[u8]) -> Result<View, ReadError> {
    let (mut stream, mut decoder) = (StreamReader::new(bytes, false), Decoder::new(bytes));
    loop {
        let start = stream.position();
        let Some(entry) = stream.advance()? else { return decoder.finish(start) };
        decoder.entry(entry, &stream, start, None)?;
    }
}

/// The part of the module that an entry made.
#[derive(Clone, Copy)]
pub(super) enum Item {
    None,
    Type(TypeId),
    AttributeGroup(u32),
    Global(u32),
    Prototype(u32),
    /// The start of a function's block.
    Body(u32),
    Constant(u32),
    Metadata(u32),
    NamedMetadata(u32),
    Instruction(u32),
}

#[derive(Default)]
pub(super) struct Decoder {
    view: View,
    /// The open blocks.
    blocks: Vec<u32>,
    has_module: bool,
    /// The bits of the entry being decoded.
    place: Range<u64>,
    /// The values in scope, by id.
    values: Vec<Value>,
    /// The name of the next struct or named metadata.
    pending_name: Text,
    type_depths: Vec<u32>,
    checked_types: usize,
    group_indices: FxHashMap<u64, u32>,
    constants: constants::Scope,
    metadata: metadata::Scope,
    function: function::Scope,
}

impl Decoder {
    pub fn new(bytes: &[u8]) -> Self {
        let mut decoder = Self::default();
        decoder.view.places.total_bits = bytes.len() as u64 * 8;
        decoder.add_fixed_kinds();
        decoder
    }

    /// Takes in the entry that `stream` has just read from bit `start`.
    pub fn entry(
        &mut self,
        entry: Entry,
        stream: &StreamReader,
        start: u64,
        notes: Option<&mut Vec<Note>>,
    ) -> Result<Item, ReadError> {
        self.place = start..stream.position();
        let decoded = match entry {
            Entry::Magic | Entry::Abbreviation => Ok(Item::None),
            Entry::Enter(id) => self.enter(id),
            Entry::End(_) => self.end().map(|()| Item::None),
            Entry::Record(code) => self.record(code, &mut Operands::new(stream.operands(), notes)),
        };
        decoded.map_err(|message| ReadError::new(start, message))
    }

    pub fn finish(self, end: u64) -> Result<View, ReadError> {
        if self.has_module { Ok(self.view) } else { Err(ReadError::new(end, "the bitcode holds no module")) }
    }

    fn enter(&mut self, id: u32) -> Decoded<Item> {
        self.blocks.push(id);
        match self.blocks[..] {
            [block::MODULE] if std::mem::replace(&mut self.has_module, true) => {
                return Err("the bitcode holds more than one module");
            }
            [block::MODULE, block::FUNCTION] => return self.enter_function(),
            [.., block::CONSTANTS] if self.in_scope() => self.enter_constants(),
            _ => {}
        }
        Ok(Item::None)
    }

    fn end(&mut self) -> Decoded<()> {
        match self.blocks[..] {
            [block::MODULE] => self.end_module()?,
            [block::MODULE, block::TYPES] => self.end_types()?,
            [block::MODULE, block::FUNCTION] => self.end_function()?,
            [.., block::CONSTANTS] if self.in_scope() => self.end_constants()?,
            [.., block::METADATA] if self.in_scope() => self.end_metadata()?,
            _ => {}
        }
        self.blocks.pop();
        Ok(())
    }

    /// Whether the innermost block lies directly in the module or in a function.
    fn in_scope(&self) -> bool {
        matches!(self.blocks[..], [block::MODULE, _] | [block::MODULE, block::FUNCTION, _])
    }

    fn in_function(&self) -> bool {
        self.blocks.starts_with(&[block::MODULE, block::FUNCTION])
    }

    fn record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        match self.blocks[..] {
            [block::MODULE, block::FUNCTION] => self.function_record(code, operands),
            [block::MODULE] => self.module_record(code, operands),
            [block::MODULE, block::TYPES] => self.type_record(code, operands),
            [block::MODULE, block::ATTRIBUTE_GROUPS] if code == codes::attribute::GROUP => self.group(operands),
            [block::MODULE, block::ATTRIBUTE_LISTS] if code == codes::attribute::LIST => self.list(operands),
            [block::MODULE, block::FUNCTION, block::ATTACHMENTS] if code == codes::metadata::ATTACHMENT => {
                self.attachments(operands)
            }
            [.., block::CONSTANTS] if self.in_scope() => self.constant_record(code, operands),
            [.., block::METADATA] if self.in_scope() => self.metadata_record(code, operands),
            [.., block::SYMBOLS] if self.in_scope() => self.symbol_record(code, operands),
            _ => Ok(Item::None),
        }
    }

    fn end_module(&mut self) -> Decoded<()> {
        for initializer in self.view.globals.iter_mut().filter_map(|global| global.initializer.as_mut()) {
            resolve(initializer, &self.values)?;
        }
        self.resolve_metadata_values(0)?;
        match self.next_body() {
            Some(_) => Err("a function's body is missing"),
            None => Ok(()),
        }
    }

    fn ty(&self, operands: &mut Operands, label: &'static Label) -> Decoded<TypeId> {
        let id = TypeId(operands.small(label)?);
        if id.0 as usize >= self.view.types.list.len() {
            return Err("a record uses a type that is not defined");
        }
        operands.means(Meaning::Type(id));
        Ok(id)
    }

    /// A value by its id.
    fn absolute(&self, operands: &mut Operands, label: &'static Label) -> Decoded<Value> {
        let id = operands.small(label)?;
        Ok(self.value(id, operands))
    }

    /// The value that the operand just taken stands for.
    fn value(&self, id: u32, operands: &mut Operands) -> Value {
        let known = self.values.get(id as usize).copied();
        operands.means(known.map_or(Meaning::Later(id), Meaning::Value));
        known.unwrap_or(Value::Index(id))
    }

    fn text(&mut self, operands: &mut Operands, label: &'static Label) -> Text {
        self.view.add_text(&operands.text(label))
    }
}

fn resolve(value: &mut Value, values: &[Value]) -> Decoded<()> {
    if let Value::Index(id) = *value {
        *value = *values.get(id as usize).ok_or("a record uses a value that is not defined")?;
    }
    Ok(())
}
