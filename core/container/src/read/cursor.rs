//! Reads little-endian fields and describes each in the tree as it goes.

use std::ops::Range;

pub use dixel_dxil::root_signature::names::Names;

use crate::field::{Label, ReadError, TreeBuilder, Value};

pub type Result<T> = std::result::Result<T, ReadError>;

const PADDING: &Label = &Label("padding", "Zeros that align what follows.");
const UNUSED: &Label = &Label("unused", "Bytes that no offset or size in the file refers to.");
const UNASSIGNED: &Label = &Label("unassigned bits", "Flags that have no meaning yet.");
/// A string that many fields point at is shown with each, so its length there has a bound.
const STRING_SHOWN: usize = 256;

/// How a number is put into words.
#[derive(Clone, Copy)]
pub enum Show {
    Number,
    Hex,
    Float,
    /// One of a list counted from zero.
    Listed(&'static [&'static str]),
    Named(Names),
    Lookup(fn(u32) -> &'static str),
    Flags(Names),
    /// A number, with a name for the case of all ones.
    AllOnes(&'static str),
    /// An offset into the cursor's string table.
    String,
    With(fn(u64) -> String),
}

/// A field of at most 32 bits.
pub struct Spec {
    label: Label,
    bits: u32,
    show: Show,
}

impl Spec {
    pub const fn new(bits: u32, name: &'static str, help: &'static str) -> Self {
        Self { label: Label(name, help), bits, show: Show::Number }
    }

    pub fn name(&self) -> &'static str {
        self.label.0
    }

    pub const fn show(mut self, show: Show) -> Self {
        self.show = show;
        self
    }
}

pub const fn word(name: &'static str, help: &'static str) -> Spec {
    Spec::new(32, name, help)
}

pub const fn half(name: &'static str, help: &'static str) -> Spec {
    Spec::new(16, name, help)
}

pub const fn byte(name: &'static str, help: &'static str) -> Spec {
    Spec::new(8, name, help)
}

/// A position within one region of a file. Bits that the tree already describes can be read again, silently.
pub struct Cursor<'a> {
    pub file: &'a [u8],
    pub tree: &'a mut TreeBuilder,
    /// What [`Show::String`] looks strings up in.
    pub strings: &'a [u8],
    /// The region's bytes in the file. Offsets count from its start.
    region: Range<usize>,
    bit: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8], tree: &'a mut TreeBuilder) -> Self {
        Self { file, tree, strings: &[], region: 0..file.len(), bit: 0 }
    }

    /// The position in bits from the start of the file.
    pub fn bit(&self) -> u64 {
        self.bit
    }

    /// The position in bytes from the start of the file.
    pub fn byte(&self) -> usize {
        (self.bit / 8) as usize
    }

    /// All bytes of the region.
    pub fn data(&self) -> &'a [u8] {
        &self.file[self.region.clone()]
    }

    /// The bytes from here to the end of the region.
    pub fn rest(&self) -> &'a [u8] {
        &self.file[self.byte()..self.region.end]
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::new(self.bit, message)
    }

    /// Checks, before anything is sized by it, that `count` things of `size` bytes fit in the rest of the region.
    pub fn require(&self, count: u32, size: u32, what: &str) -> Result<()> {
        let (needed, left) = (u64::from(count) * u64::from(size), self.rest().len());
        if needed > left as u64 {
            return Err(self.error(format!("only {left} of the {needed} bytes of the {what} are there")));
        }
        Ok(())
    }

    /// Goes to an offset in the region.
    pub fn seek(&mut self, offset: u32, what: &str) -> Result<()> {
        if offset as usize > self.region.len() {
            let size = self.region.len();
            return Err(self.error(format!("the offset of the {what}, {offset}, lies past the end ({size} bytes)")));
        }
        self.skip_to(self.region.start + offset as usize);
        Ok(())
    }

    /// Covers the rest of the region.
    pub fn finish(&mut self) {
        self.skip_to(self.region.end);
    }

    fn skip_to(&mut self, byte: usize) {
        let skipped = self.file.get((self.tree.position() / 8) as usize..byte).unwrap_or_default();
        let label = if skipped.iter().all(|&byte| byte == 0) { PADDING } else { UNUSED };
        self.bit = byte as u64 * 8;
        self.tree.leaf(label, self.bit, Value::Bytes);
    }

    /// Reads the next `size` bytes, or as many as there are, as a region of their own.
    pub fn within<T>(&mut self, size: u32, read: impl FnOnce(&mut Cursor<'_>) -> Result<T>) -> Result<T> {
        let region = self.byte()..self.byte() + self.rest().len().min(size as usize);
        let (end, depth) = (region.end as u64 * 8, self.tree.depth());
        let mut inner = Cursor { file: self.file, tree: self.tree, strings: self.strings, region, bit: self.bit };
        let result = read(&mut inner);
        match result {
            Ok(_) => inner.finish(),
            Err(_) => self.tree.close_to(depth, end),
        }
        self.bit = end;
        result
    }

    /// Reads fields as a group, which `summary` puts into words.
    pub fn group<T>(
        &mut self,
        label: &'static Label,
        read: impl FnOnce(&mut Self) -> Result<T>,
        summary: impl FnOnce(&T) -> String,
    ) -> Result<T> {
        self.tree.open(label);
        let contents = read(self)?;
        self.tree.close(Value::text(summary(&contents)));
        Ok(contents)
    }

    pub fn field(&mut self, spec: &'static Spec) -> Result<u32> {
        let number = self.number(spec.bits, &spec.label)?;
        self.tree.leaf(&spec.label, self.bit, self.value(spec.show, number));
        Ok(number)
    }

    pub fn fields<const N: usize>(&mut self, specs: &'static [Spec; N]) -> Result<[u32; N]> {
        let mut numbers = [0; N];
        for (number, spec) in numbers.iter_mut().zip(specs) {
            *number = self.field(spec)?;
        }
        Ok(numbers)
    }

    /// Reads the leading fields that fit the region: later versions of a record add fields at its end.
    pub fn fields_that_fit(&mut self, specs: &'static [Spec]) -> Vec<u32> {
        specs.iter().map_while(|spec| self.field(spec).ok()).collect()
    }

    /// Reads `width` bits of flags, with a field for each of `flags`, which start at bit 0.
    pub fn flag_bits(&mut self, flags: &'static [Label], width: u32) -> Result<u64> {
        let mut set = 0;
        for (index, flag) in flags.iter().enumerate() {
            let bit = self.number(1, flag)?;
            self.tree.leaf(flag, self.bit, Value::Named(bit.into(), if bit == 1 { "set" } else { "clear" }));
            set |= u64::from(bit) << index;
        }
        let unassigned = self.number(width - flags.len() as u32, UNASSIGNED)?;
        self.tree.leaf(UNASSIGNED, self.bit, Value::Hex(unassigned.into()));
        Ok(set | u64::from(unassigned) << flags.len())
    }

    pub fn bytes(&mut self, label: &'static Label, size: u32) -> Result<&'a [u8]> {
        let bytes = self.take(label, size)?;
        self.tree.leaf(label, self.bit, Value::Bytes);
        Ok(bytes)
    }

    /// Makes the rest of the region one field.
    pub fn remainder(&mut self, label: &'static Label) {
        self.bit = self.region.end as u64 * 8;
        self.tree.leaf(label, self.bit, Value::Bytes);
    }

    pub fn text(&mut self, label: &'static Label, size: u32) -> Result<String> {
        let text = printable(self.take(label, size)?);
        self.tree.leaf(label, self.bit, Value::text(text.as_str()));
        Ok(text)
    }

    /// Reads zero-terminated strings up to the end of the region, or to the zeros that pad it.
    pub fn strings(&mut self, label: &'static Label) -> Result<Vec<String>> {
        let mut strings = Vec::new();
        while let Some(start) = self.rest().iter().position(|&byte| byte != 0) {
            self.skip_to(self.byte() + start);
            let length = self.rest().iter().position(|&byte| byte == 0).map_or(self.rest().len(), |zero| zero + 1);
            strings.push(self.text(label, length as u32)?);
        }
        Ok(strings)
    }

    /// The string at an offset in the string table.
    pub fn string_at(&self, offset: u32) -> Option<String> {
        let bytes = self.strings.get(offset as usize..)?;
        Some(printable(&bytes[..bytes.len().min(STRING_SHOWN)]))
    }

    fn take(&mut self, label: &'static Label, size: u32) -> Result<&'a [u8]> {
        self.require(1, size, label.0)?;
        let bytes = &self.rest()[..size as usize];
        self.bit += u64::from(size) * 8;
        Ok(bytes)
    }

    fn number(&mut self, bits: u32, label: &'static Label) -> Result<u32> {
        let shift = (self.bit % 8) as u32;
        let Some(bytes) = self.rest().get(..(shift + bits).div_ceil(8) as usize) else {
            return Err(self.error(format!("the data ends before the field '{}'", label.0)));
        };
        self.bit += u64::from(bits);
        let wide = bytes.iter().rfold(0, |wide, &byte| wide << 8 | u64::from(byte));
        Ok((wide >> shift & ((1 << bits) - 1)) as u32)
    }

    fn value(&self, show: Show, number: u32) -> Value {
        let wide = number.into();
        match show {
            Show::AllOnes(name) if number == u32::MAX => Value::Named(wide, name),
            Show::Number | Show::AllOnes(_) => Value::Uint(wide),
            Show::Hex => Value::Hex(wide),
            Show::Float => Value::Lazy(wide, |bits| float_text(f32::from_bits(bits as u32))),
            Show::Listed(names) => Value::Named(wide, listed(names, number)),
            Show::Named(names) => Value::Named(wide, named(names, number)),
            Show::Lookup(name) => Value::Named(wide, name(number)),
            Show::Flags(names) => Value::text(flag_names(names, number)),
            Show::String => match self.string_at(number) {
                Some(string) => Value::text(format!("\"{string}\" ({number})")),
                None => Value::Named(wide, "outside the string table"),
            },
            Show::With(words) => Value::Lazy(wide, words),
        }
    }
}

/// The word at a byte offset, for a look ahead.
pub fn peek(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

pub fn listed(names: &[&'static str], number: u32) -> &'static str {
    names.get(number as usize).copied().unwrap_or("unknown")
}

pub fn named(names: Names, number: u32) -> &'static str {
    names.iter().find(|(known, _)| *known == number).map_or("unknown", |(_, name)| name)
}

fn flag_names(names: Names, flags: u32) -> String {
    let set: Vec<_> = names.iter().filter(|(mask, _)| flags & mask != 0).map(|(_, name)| *name).collect();
    match (flags, set.is_empty()) {
        (0, _) => "none".to_owned(),
        (_, true) => format!("{flags:#x}"),
        (_, false) => format!("{} ({flags:#x})", set.join(" | ")),
    }
}

/// The names of the set bits of a field that [`Cursor::flag_bits`] read.
pub fn set_flags(flags: &'static [Label], set: u64) -> String {
    let name = |bit: usize| flags.get(bit).map_or_else(|| format!("bit {bit}"), |flag| flag.0.to_owned());
    let names: Vec<_> = (0..64).filter(|bit| set >> bit & 1 != 0).map(name).collect();
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

fn float_text(number: f32) -> String {
    if number.abs() < 1e9 { number.to_string() } else { format!("{number:e}") }
}

/// The text up to the first zero, with escapes for the control characters that could drive a terminal.
pub fn printable(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default());
    let mut shown = String::with_capacity(text.len());
    for char in text.chars() {
        if char.is_control() { shown += &format!("\\{:02X}", u32::from(char)) } else { shown.push(char) }
    }
    shown
}
