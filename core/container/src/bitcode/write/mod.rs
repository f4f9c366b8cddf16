//! Turns a view into bytes.

mod abbreviations;
mod constants;
mod function;
mod metadata;

use std::ops::Range;

use super::codes::{self, attribute, block, module, symbol};
use super::view::*;
use crate::bitstream::StreamWriter;

/// The bytes, and if `locate` is set the bits of every instruction's record, in order.
pub(super) fn encode(view: &View, locate: bool) -> (Vec<u8>, Vec<Range<u64>>) {
    let mut writer = Writer {
        view,
        stream: StreamWriter::default(),
        record: Vec::new(),
        constant_ids: vec![0; view.constants.len()],
        metadata_ids: vec![0; view.metadata.len()],
        module_metadata: 0,
        instruction_ids: Vec::new(),
        places: locate.then(Vec::new),
    };
    writer.module();
    (writer.stream.finish(), writer.places.unwrap_or_default())
}

struct Writer<'a> {
    view: &'a View,
    stream: StreamWriter,
    /// The operands of the next record.
    record: Vec<u64>,
    constant_ids: Vec<u32>,
    metadata_ids: Vec<u32>,
    /// How much metadata lies outside functions.
    module_metadata: u32,
    /// The value ids in the function being written. An instruction without a result has the id of the next value.
    instruction_ids: Vec<u32>,
    places: Option<Vec<Range<u64>>>,
}

impl Writer<'_> {
    fn module(&mut self) {
        self.stream.enter(block::MODULE, 3);
        self.push(module::RELATIVE_IDS).emit(module::VERSION);
        let type_bits = abbreviations::bits_for(self.view.types.list.len());
        abbreviations::define_shared(&mut self.stream, type_bits);
        self.attributes();
        self.types(type_bits);
        let constants = self.number_constants();
        self.declarations();
        self.constants(&constants);
        self.metadata();
        self.symbols();
        self.view.functions.iter().filter_map(|function| function.body.as_ref()).for_each(|body| self.function(body));
        self.stream.end();
    }

    fn push(&mut self, operand: impl Into<u64>) -> &mut Self {
        self.record.push(operand.into());
        self
    }

    fn push_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.record.extend(bytes.iter().map(|&byte| u64::from(byte)));
        self
    }

    fn push_text(&mut self, text: Text) -> &mut Self {
        self.push_bytes(self.view.text(text))
    }

    fn push_types(&mut self, types: &[TypeId]) -> &mut Self {
        self.record.extend(types.iter().map(|ty| u64::from(ty.0)));
        self
    }

    fn push_id(&mut self, value: Value) -> &mut Self {
        self.push(self.id(value))
    }

    fn emit(&mut self, code: u32) {
        self.stream.record(code, &self.record);
        self.record.clear();
    }

    /// Globals, functions, constants, arguments and instructions are numbered in that order.
    #[inline(always)]
    fn id(&self, value: Value) -> u32 {
        match value {
            Value::Global(index) | Value::Block(index) | Value::Index(index) => index,
            Value::Function(index) => self.view.globals.len() as u32 + index,
            Value::Constant(index) => self.constant_ids[index as usize],
            Value::Argument(index) => self.symbol_count() + self.view.constants.len() as u32 + index,
            Value::Instruction(index) => self.instruction_ids[index as usize],
            Value::Metadata(index) => self.metadata_ids[index as usize],
        }
    }

    fn symbol_count(&self) -> u32 {
        (self.view.globals.len() + self.view.functions.len()) as u32
    }

    fn attributes(&mut self) {
        if self.view.attribute_lists.is_empty() {
            return;
        }
        self.stream.enter(block::ATTRIBUTE_GROUPS, 3);
        for (id, group) in (1u32..).zip(&self.view.attribute_groups) {
            self.push(id).push(group.slot);
            group.attributes.iter().for_each(|attribute| self.attribute(attribute));
            self.emit(attribute::GROUP);
        }
        self.stream.end();
        self.stream.enter(block::ATTRIBUTE_LISTS, 3);
        for list in &self.view.attribute_lists {
            self.record.extend(list.iter().map(|&group| u64::from(group) + 1));
            self.emit(attribute::LIST);
        }
        self.stream.end();
    }

    fn attribute(&mut self, attribute: &Attribute) {
        let code = |kind: &u8| attribute::KINDS[usize::from(*kind)].1;
        match attribute {
            Attribute::Keyword(kind, None) => self.push(attribute::FLAG).push(code(kind)),
            Attribute::Keyword(kind, Some(number)) => self.push(attribute::NUMBER).push(code(kind)).push(*number),
            Attribute::Text(key, value) if value.is_empty() => self.push(attribute::KEY).push_bytes(key).push(0u8),
            Attribute::Text(key, value) => {
                self.push(attribute::KEY_AND_VALUE).push_bytes(key).push(0u8).push_bytes(value).push(0u8)
            }
        };
    }

    fn types(&mut self, type_bits: u32) {
        self.stream.enter(block::TYPES, 4);
        abbreviations::define_for_types(&mut self.stream, type_bits);
        self.push(self.view.types.list.len() as u64).emit(codes::ty::COUNT);
        self.view.types.list.iter().for_each(|ty| self.ty(ty));
        self.stream.end();
    }

    fn ty(&mut self, ty: &Type) {
        use codes::ty as code;
        if let Some(name) = ty.identity().filter(|name| !name.is_empty()) {
            self.push_text(name).emit(code::STRUCT_NAME);
        }
        match ty {
            Type::Void => self.emit(code::VOID),
            Type::Half => self.emit(code::HALF),
            Type::Float => self.emit(code::FLOAT),
            Type::Double => self.emit(code::DOUBLE),
            Type::Label => self.emit(code::LABEL),
            Type::Metadata => self.emit(code::METADATA),
            Type::Integer(width) => self.push(*width).emit(code::INTEGER),
            Type::Pointer { pointee, space } => self.push(pointee.0).push(*space).emit(code::POINTER),
            Type::Array(count, element) => self.push(*count).push(element.0).emit(code::ARRAY),
            Type::Vector(count, element) => self.push(*count).push(element.0).emit(code::VECTOR),
            Type::Opaque(_) => self.push(false).emit(code::OPAQUE),
            Type::Struct { name, packed, fields } => {
                let code = if name.is_some() { code::NAMED_STRUCT } else { code::LITERAL_STRUCT };
                self.push(*packed).push_types(fields).emit(code);
            }
            Type::Function { result, parameters, variadic } => {
                self.push(*variadic).push(result.0).push_types(parameters).emit(code::FUNCTION);
            }
        }
    }

    fn declarations(&mut self) {
        let view = self.view;
        self.push_text(view.triple).emit(module::TRIPLE);
        if !view.data_layout.is_empty() {
            self.push_text(view.data_layout).emit(module::DATA_LAYOUT);
        }
        view.sections.iter().for_each(|&section| self.push_text(section).emit(module::SECTION_NAME));
        view.globals.iter().for_each(|global| self.global(global));
        view.functions.iter().for_each(|function| self.prototype(function));
    }

    fn global(&mut self, global: &Global) {
        let symbol = &global.symbol;
        let space = self.view.types.target(symbol.pointer).map_or(0, |(_, space)| space);
        let initializer = global.initializer.map_or(0, |value| self.id(value) + 1);
        self.push(symbol.ty.0).push(u64::from(space) << 2 | module::EXPLICIT_TYPE | u64::from(global.constant));
        self.push(initializer).push(symbol.linkage).push(symbol.alignment.0).push(symbol.section);
        if symbol.visibility != 0 || symbol.unnamed_address || global.externally_initialized {
            let (thread_local, dll_storage, comdat) = (0u8, 0u8, 0u8);
            self.push(symbol.visibility).push(thread_local).push(symbol.unnamed_address);
            self.push(global.externally_initialized).push(dll_storage).push(comdat);
        }
        self.emit(module::GLOBAL);
    }

    fn prototype(&mut self, function: &Function) {
        let (symbol, collector) = (&function.symbol, 0u8);
        self.push(symbol.ty.0).push(function.convention).push(function.body.is_none()).push(symbol.linkage);
        self.push(function.attributes).push(symbol.alignment.0).push(symbol.section).push(symbol.visibility);
        self.push(collector).push(symbol.unnamed_address);
        // No prologue, DLL storage, comdat, prefix or personality.
        self.push_bytes(&[0; 5]).emit(module::FUNCTION);
    }

    fn symbols(&mut self) {
        let globals = self.view.globals.iter().map(|global| global.symbol.name);
        let names = globals.chain(self.view.functions.iter().map(|function| function.symbol.name));
        if self.symbol_count() > 0 {
            self.stream.enter(block::SYMBOLS, 4);
            (0..).zip(names).for_each(|(id, name)| self.name(symbol::VALUE, id, name));
            self.stream.end();
        }
    }

    fn name(&mut self, code: u32, id: u32, name: Text) {
        if !name.is_empty() {
            self.push(id).push_text(name).emit(code);
        }
    }
}
