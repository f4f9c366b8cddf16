//! Prints a view in LLVM 3.7's syntax, as DXC's disassembler does.

mod function;
mod metadata;
mod numbering;
mod values;

use std::fmt::{self, Write};
use std::ops::Range;

use self::numbering::{Locals, Numbering};
use super::codes::{self, attribute};
use super::dwarf;
use super::read::Item;
use super::view::*;
use crate::field::ReadError;

/// Shared types and constants are spelled out at each use, so a small file could stand for endless text.
const MAX_TEXT_BYTES_PER_BIT: u64 = 16;
const MIN_TEXT_LIMIT: u64 = 16 << 20;
const MAX_TEXT_LIMIT: u64 = 256 << 20;

/// A module as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub text: String,
    /// For each line that comes from a record: its number, counted from 0, and the record's bits in the bitcode.
    pub lines: Vec<(u32, Range<u64>)>,
}

/// Disassembles a module. Fails only if the text would be out of all proportion to the bitcode.
pub fn print(view: &View) -> Result<Listing, ReadError> {
    let limit = (view.places.total_bits * MAX_TEXT_BYTES_PER_BIT).clamp(MIN_TEXT_LIMIT, MAX_TEXT_LIMIT);
    let mut printer = Printer::new(view, limit as usize);
    match printer.module() {
        Ok(()) => Ok(printer.listing),
        Err(fmt::Error) => Err(ReadError::new(0, format!("the disassembly passes the limit of {} MiB", limit >> 20))),
    }
}

/// Every method fails once the text is past its limit, and in no other case.
pub(super) struct Printer<'a> {
    view: &'a View,
    numbering: Numbering,
    /// The function whose values can be printed.
    locals: Option<Locals<'a>>,
    listing: Listing,
    line: u32,
    line_start: usize,
    limit: usize,
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.listing.text.len() > self.limit {
            return Err(fmt::Error);
        }
        self.listing.text.push_str(text);
        Ok(())
    }
}

impl<'a> Printer<'a> {
    pub fn new(view: &'a View, limit: usize) -> Self {
        let numbering = Numbering::new(view);
        Self { view, numbering, locals: None, listing: Listing::default(), line: 0, line_start: 0, limit }
    }

    /// What `print` writes, on one line, and cut short at the limit.
    pub fn excerpt(&mut self, print: impl FnOnce(&mut Self) -> fmt::Result) -> String {
        if print(self).is_err() {
            self.listing.text.push('…');
        }
        self.listing.lines.clear();
        let excerpt = self.listing.text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        self.listing.text.clear();
        self.line_start = 0;
        excerpt
    }

    /// Prints what a record made.
    pub fn item(&mut self, item: Item) -> fmt::Result {
        match item {
            Item::None => Ok(()),
            Item::Type(ty) => self.type_definition(ty),
            Item::AttributeGroup(group) => self.attributes(group, true),
            Item::Global(index) => self.global(index),
            Item::Prototype(index) | Item::Body(index) => self.signature(index),
            Item::Constant(index) => self.typed(Value::Constant(index)),
            Item::Metadata(index) => self.metadata_definition(index),
            Item::NamedMetadata(index) => self.named_metadata(index as usize),
            Item::Instruction(index) => self.instruction(index),
        }
    }

    fn module(&mut self) -> fmt::Result {
        let (view, places) = (self.view, &self.view.places);
        self.target("datalayout", view.data_layout, &places.data_layout)?;
        self.target("triple", view.triple, &places.triple)?;
        let structs = self.numbering.structs.clone();
        self.paragraph(&structs, &places.types, |this, ty| this.type_definition(TypeId(ty)))?;
        self.paragraph(&every_index(&view.globals), &places.globals, Self::global)?;
        (0..view.functions.len() as u32).try_for_each(|index| self.function(index))?;
        let groups = self.numbering.groups.order.clone();
        self.paragraph(&groups, &places.attribute_groups, Self::attribute_definition)?;
        let names = every_index(&view.named_metadata);
        self.paragraph(&names, &places.named_metadata, |this, index| this.named_metadata(index as usize))?;
        let nodes = self.numbering.nodes.order.clone();
        self.paragraph(&nodes, &places.metadata, Self::metadata_definition)
    }

    fn target(&mut self, what: &str, text: Text, place: &Range<u64>) -> fmt::Result {
        if text.is_empty() {
            return Ok(());
        }
        write!(self, "target {what} = ")?;
        self.quoted(self.view.text(text))?;
        self.end_line(Some(place))
    }

    /// Prints an empty line, then one line an item.
    fn paragraph(
        &mut self,
        items: &[u32],
        places: &[Range<u64>],
        print: fn(&mut Self, u32) -> fmt::Result,
    ) -> fmt::Result {
        if !items.is_empty() {
            self.end_line(None)?;
        }
        items.iter().try_for_each(|&item| {
            print(self, item)?;
            self.end_line(places.get(item as usize))
        })
    }

    fn end_line(&mut self, place: Option<&Range<u64>>) -> fmt::Result {
        self.listing.lines.extend(place.filter(|place| !place.is_empty()).map(|place| (self.line, place.clone())));
        self.write_str("\n")?;
        (self.line, self.line_start) = (self.line + 1, self.listing.text.len());
        Ok(())
    }

    /// Prints items with commas between them.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            self.when(index > 0, ", ")?;
            print(self, item)
        })
    }

    fn when(&mut self, condition: bool, text: &str) -> fmt::Result {
        if condition { self.write_str(text) } else { Ok(()) }
    }

    fn global(&mut self, index: u32) -> fmt::Result {
        let global = &self.view.globals[index as usize];
        let symbol = &global.symbol;
        self.value(Value::Global(index))?;
        self.write_str(" = ")?;
        self.when(global.initializer.is_none() && symbol.linkage == 0, "external ")?;
        self.linkage(symbol)?;
        self.when(symbol.unnamed_address, "unnamed_addr ")?;
        if let Some((_, space @ 1..)) = self.view.types.target(symbol.pointer) {
            write!(self, "addrspace({space}) ")?;
        }
        self.when(global.externally_initialized, "externally_initialized ")?;
        self.write_str(if global.constant { "constant " } else { "global " })?;
        self.ty(symbol.ty)?;
        if let Some(initializer) = global.initializer {
            self.write_str(" ")?;
            self.value(initializer)?;
        }
        self.placement(symbol, ", ")
    }

    fn linkage(&mut self, symbol: &Symbol) -> fmt::Result {
        let keywords = [(symbol.linkage, &codes::LINKAGES[..]), (symbol.visibility, &codes::VISIBILITIES)];
        let mut unusual = keywords.into_iter().filter(|&(code, _)| code != 0);
        unusual.try_for_each(|(code, keywords)| write!(self, "{} ", keywords[usize::from(code)]))
    }

    fn placement(&mut self, symbol: &Symbol, separator: &str) -> fmt::Result {
        if let Some(section) = symbol.section.checked_sub(1) {
            write!(self, "{separator}section ")?;
            self.quoted(self.view.text(self.view.sections[section as usize]))?;
        }
        symbol.alignment.bytes().map_or(Ok(()), |bytes| write!(self, "{separator}align {bytes}"))
    }

    fn attribute_definition(&mut self, group: u32) -> fmt::Result {
        write!(self, "attributes #{} = {{ ", self.numbering.groups.of(group).unwrap_or(0))?;
        self.attributes(group, true)?;
        self.write_str(" }")
    }

    fn attributes(&mut self, group: u32, in_definition: bool) -> fmt::Result {
        let attributes = &self.view.attribute_groups[group as usize].attributes;
        attributes.iter().enumerate().try_for_each(|(index, attribute)| {
            self.when(index > 0, " ")?;
            self.attribute(attribute, in_definition)
        })
    }

    fn attribute(&mut self, attribute: &Attribute, in_definition: bool) -> fmt::Result {
        match attribute {
            Attribute::Keyword(kind, number) => match (attribute::KINDS[usize::from(*kind)].0, number) {
                (keyword, None) => self.write_str(keyword),
                (keyword, Some(number)) if in_definition => write!(self, "{keyword}={number}"),
                ("align", Some(number)) => write!(self, "align {number}"),
                (keyword, Some(number)) => write!(self, "{keyword}({number})"),
            },
            Attribute::Text(key, value) if value.is_empty() => self.quoted(key),
            Attribute::Text(key, value) => {
                self.quoted(key)?;
                self.write_str("=")?;
                self.quoted(value)
            }
        }
    }

    /// Prints a space and the attributes of a result or parameter, if it has any.
    fn slot_attributes(&mut self, list: u32, slot: u32) -> fmt::Result {
        let Some(group) = self.view.attribute_group(list, slot) else { return Ok(()) };
        self.when(!self.view.attribute_groups[group as usize].attributes.is_empty(), " ")?;
        self.attributes(group, false)
    }

    fn function_attributes(&mut self, list: u32) -> fmt::Result {
        let group = self.view.attribute_group(list, attribute::FUNCTION_SLOT);
        group.and_then(|group| self.numbering.groups.of(group)).map_or(Ok(()), |number| write!(self, " #{number}"))
    }
}

fn every_index<T>(items: &[T]) -> Vec<u32> {
    (0..items.len() as u32).collect()
}
