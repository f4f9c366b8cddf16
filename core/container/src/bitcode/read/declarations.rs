//! Reads what a module declares: its target, attributes, globals, functions and their names.

use super::*;
use crate::bitcode::codes::{attribute, module as code, symbol};

const NAME: &Label = &Label("name", "The name, one character an operand.");
const UNNAMED_ADDRESS: &Label = &Label("unnamed_addr", "Whether only the content matters, and not the address.");

impl Decoder {
    pub(super) fn module_record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        match code {
            code::VERSION => {
                let version = operands.number(&Label("version", "1: instructions name values by their distance."))?;
                if version != code::RELATIVE_IDS {
                    return Err("this is not the bitcode of LLVM 3.7, which DXIL uses");
                }
            }
            code::TRIPLE => {
                self.view.triple = self.text(operands, &Label("triple", "The target, which is dxil-ms-dx for DXIL."));
                self.view.places.triple = self.place.clone();
            }
            code::DATA_LAYOUT => {
                self.view.data_layout = self.text(operands, &Label("layout", "The sizes and alignments of types."));
                self.view.places.data_layout = self.place.clone();
            }
            code::SECTION_NAME => {
                let name = self.text(operands, NAME);
                self.view.sections.push(name);
            }
            code::GLOBAL => return self.global(operands),
            code::FUNCTION => return self.prototype(operands),
            code::ALIAS | code::OLD_ALIAS => return Err("DXIL has no aliases"),
            _ => {}
        }
        Ok(Item::None)
    }

    fn global(&mut self, operands: &mut Operands) -> Decoded<Item> {
        let ty = self.ty(operands, &Label("type", "The variable's type, as an index."))?;
        let flags = operands.bits(&Label("flags", "1: constant. 2: the type is the value's. Above: address space."))?;
        let (ty, space) = match flags & code::EXPLICIT_TYPE {
            0 => self.view.types.target(ty).ok_or("a global's type is not a pointer")?,
            _ => (ty, (flags >> 2) as u32),
        };
        let initializer: u32 = operands.small(&Label("initializer", "A constant's id plus one, or 0 for none."))?;
        let initializer = initializer.checked_sub(1).map(|id| self.value(id, operands));
        let linkage = linkage(operands)?;
        let mut symbol = self.symbol(ty, space, linkage, operands)?;
        operands.optional(|operands| operands.number(&Label("thread_local", "Not used by DXIL.")))?;
        symbol.unnamed_address = operands.optional(|operands| operands.flag(UNNAMED_ADDRESS))?;
        const EXTERNAL: &Label = &Label("externally_initialized", "Whether something outside sets its first value.");
        let externally_initialized = operands.optional(|operands| operands.flag(EXTERNAL))?;
        unused(operands, &[&Label("DLL storage", "Not used by DXIL."), &Label("comdat", "Not used by DXIL.")])?;

        let index = self.view.globals.len() as u32;
        self.view.globals.push(Global { symbol, constant: flags & 1 != 0, externally_initialized, initializer });
        self.view.places.globals.push(self.place.clone());
        self.values.push(Value::Global(index));
        Ok(Item::Global(index))
    }

    fn prototype(&mut self, operands: &mut Operands) -> Decoded<Item> {
        let ty = self.ty(operands, &Label("type", "The function's type, as an index."))?;
        let ty = self.view.types.target(ty).map_or(ty, |(pointee, _)| pointee);
        if !matches!(self.view.types[ty], Type::Function { .. }) {
            return Err("a function's type is not a function type");
        }
        let convention = operands.small(&Label("calling convention", "0 is C's, which DXIL uses."))?;
        let is_declaration = operands.flag(&Label("declaration", "Whether the function has no block of its own."))?;
        let linkage = linkage(operands)?;
        let attributes = self.attribute_list(operands)?;
        let mut symbol = self.symbol(ty, 0, linkage, operands)?;
        unused(operands, &[&Label("garbage collector", "Not used by DXIL.")])?;
        symbol.unnamed_address = operands.optional(|operands| operands.flag(UNNAMED_ADDRESS))?;
        const LAST: [&Label; 5] = [
            &Label("prologue data", "Not used by DXIL."),
            &Label("DLL storage", "Not used by DXIL."),
            &Label("comdat", "Not used by DXIL."),
            &Label("prefix data", "Not used by DXIL."),
            &Label("personality", "Not used by DXIL."),
        ];
        unused(operands, &LAST)?;

        let (index, body) = (self.view.functions.len() as u32, (!is_declaration).then(Body::default));
        self.view.functions.push(Function { symbol, convention, attributes, body });
        self.view.places.functions.push(self.place.clone());
        self.values.push(Value::Function(index));
        Ok(Item::Prototype(index))
    }

    /// Reads the alignment, section and visibility.
    fn symbol(&mut self, ty: TypeId, space: u32, linkage: u8, operands: &mut Operands) -> Decoded<Symbol> {
        let alignment = operands.alignment()?;
        let section = operands.small(&Label("section", "A section name's number plus one, or 0 for none."))?;
        if section as usize > self.view.sections.len() {
            return Err("a record uses a section that is not defined");
        }
        const VISIBILITY: &Label = &Label("visibility", "Whether other libraries can see the symbol.");
        let visibility = operands.optional(|operands| operands.keyword(VISIBILITY, &codes::VISIBILITIES))?;
        let pointer = self.view.types.pointer(ty, space);
        Ok(Symbol { linkage, visibility, alignment, section, ..Symbol::external(Text::default(), ty, pointer) })
    }

    pub(super) fn attribute_list(&self, operands: &mut Operands) -> Decoded<u32> {
        let list = operands.small(&Label("attributes", "An attribute list's number plus one, or 0 for none."))?;
        let is_defined = list as usize <= self.view.attribute_lists.len();
        if is_defined { Ok(list) } else { Err("a record uses an attribute list that is not defined") }
    }

    pub(super) fn group(&mut self, operands: &mut Operands) -> Decoded<Item> {
        let id = operands.number(&Label("id", "The number by which attribute lists name this group."))?;
        let slot = operands.number(&Label("slot", "What the attributes are on: parameters count from 1."))? as u32;
        match slot {
            attribute::FUNCTION_SLOT => operands.means(Meaning::Keyword("the function")),
            attribute::RESULT_SLOT => operands.means(Meaning::Keyword("the result")),
            _ => {}
        }
        let mut attributes = operands.each(decode_attribute)?.into_vec();
        attributes.sort();
        let index = self.view.attribute_groups.len() as u32;
        self.group_indices.insert(id, index);
        self.view.attribute_groups.push(AttributeGroup { slot, attributes });
        self.view.places.attribute_groups.push(self.place.clone());
        Ok(Item::AttributeGroup(index))
    }

    pub(super) fn list(&mut self, operands: &mut Operands) -> Decoded<Item> {
        let mut groups = operands.each(|operands| {
            let id = operands.number(&Label("group", "The id of an attribute group."))?;
            self.group_indices.get(&id).copied().ok_or("a list uses an attribute group that is not defined")
        })?;
        groups.sort_by_key(|&group| self.view.attribute_groups[group as usize].slot);
        self.view.attribute_lists.push(groups);
        Ok(Item::None)
    }

    pub(super) fn symbol_record(&mut self, code: u32, operands: &mut Operands) -> Decoded<Item> {
        let value = match code {
            symbol::VALUE => self.absolute(operands, &Label("value", "The id of the value that gets the name."))?,
            symbol::BLOCK => self.block(operands, &Label("block", "The number of the block that gets the name."))?,
            _ => return Ok(Item::None),
        };
        let (name, body) = (self.text(operands, NAME), &mut self.function.body);
        let slot = match value {
            Value::Global(index) => Some(&mut self.view.globals[index as usize].symbol.name),
            Value::Function(index) => Some(&mut self.view.functions[index as usize].symbol.name),
            Value::Argument(index) => Some(&mut body.arguments[index as usize].name),
            Value::Instruction(index) => Some(&mut body.instructions[index as usize].name),
            Value::Block(index) => body.block_names.get_mut(index as usize),
            _ => None,
        };
        *slot.ok_or("a name is given to something that cannot have one")? = name;
        Ok(Item::None)
    }
}

fn linkage(operands: &mut Operands) -> Decoded<u8> {
    operands.keyword(&Label("linkage", "Whether and how other modules can refer to the symbol."), &codes::LINKAGES)
}

fn unused(operands: &mut Operands, labels: &[&'static Label]) -> Decoded<()> {
    labels.iter().take(operands.remaining()).try_for_each(|label| operands.number(label).map(drop))
}

fn decode_attribute(operands: &mut Operands) -> Decoded<Attribute> {
    const FORMS: [&str; 5] = ["keyword", "keyword and number", "", "key", "key and value"];
    const KEY: &Label = &Label("key", "The attribute's name, ended by a zero.");
    const VALUE: &Label = &Label("value", "The attribute's value, ended by a zero.");
    Ok(match operands.keyword(&Label("form", "How the next attribute is stored."), &FORMS)?.into() {
        attribute::KEY => Attribute::Text(operands.terminated_text(KEY)?, Box::default()),
        attribute::KEY_AND_VALUE => Attribute::Text(operands.terminated_text(KEY)?, operands.terminated_text(VALUE)?),
        form => {
            let code: u8 = operands.small(&Label("attribute", "Which attribute it is."))?;
            let kind = attribute::KINDS.iter().position(|kind| kind.1 == code);
            let kind = kind.ok_or("LLVM 3.7 has no attribute with this code")?;
            operands.means(Meaning::Keyword(attribute::KINDS[kind].0));
            let number =
                (form == attribute::NUMBER).then(|| operands.number(&Label("bytes", "The attribute's number.")));
            Attribute::Keyword(kind as u8, number.transpose()?)
        }
    })
}
