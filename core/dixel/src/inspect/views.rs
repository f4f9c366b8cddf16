//! The plain data in which a [`super::Container`] answers.

use std::ops::Range;

use serde::Serialize;

macro_rules! views {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "inspect.ts", optional_fields))]
        $item
    )*};
}

views! {
    /// A range of bits in a file. Bit 0 is the lowest bit of the first byte.
    #[derive(Copy, Default)]
    pub struct Bits {
        pub start: u32,
        pub end: u32,
    }

    /// A named range of a file. The fields without children tile it.
    pub struct Field {
        /// Counts fields in the order of the file, from 0 for the whole.
        pub id: u32,
        pub depth: u32,
        pub name: &'static str,
        pub value: String,
        pub help: &'static str,
        pub bits: Bits,
        pub has_children: bool,
    }

    /// What a search found: a field by its name or value, or bytes within a field.
    pub struct SearchHit {
        pub field: u32,
        pub bits: Bits,
    }

    pub struct Fact {
        pub name: &'static str,
        pub value: String,
        /// Where the file states it.
        pub bits: Option<Bits>,
    }

    pub struct Part {
        pub name: String,
        /// What parts of this name are for.
        pub purpose: &'static str,
        /// What this one holds.
        pub summary: String,
        /// In bytes, from its name to the end of its data.
        pub offset: u32,
        pub size: u32,
        pub has_module: bool,
    }

    /// Where and how a file is damaged.
    pub struct Damage {
        /// Ends with the offset.
        pub message: String,
        pub bit: u32,
    }

    pub struct Summary {
        pub facts: Vec<Fact>,
        pub digest: Digest,
        pub is_shader: bool,
        pub has_root_signature: bool,
        pub parts: Vec<Part>,
        pub errors: Vec<Damage>,
    }

    pub struct Disassembly {
        pub text: String,
        /// For each line that comes from a record, its number from 0 and the record.
        pub lines: Vec<(u32, Bits)>,
    }

    /// Bits in the shader's file, or in that of a separate root signature.
    #[derive(Copy)]
    pub struct Link {
        pub in_separate: bool,
        pub bits: Bits,
    }

    /// A statement about a binding, and the bytes that it rests on.
    pub struct Linked {
        pub text: String,
        pub link: Option<Link>,
    }

    /// One run of registers, as the module, PSV0 and the root signature each have it.
    pub struct BindingRow {
        /// As in HLSL: `u0`, or `t2–t5, space1`.
        pub registers: String,
        pub name: String,
        pub module: Option<Linked>,
        pub psv: Option<Linked>,
        pub root_signature: Option<Linked>,
        pub mismatches: Vec<Linked>,
    }

    pub struct BindingTable {
        /// Whether each of the three sources is there to be compared.
        pub has_module: bool,
        pub has_psv: bool,
        pub has_root_signature: bool,
        /// Whether the rows were held against the root signature, which those of a library are not.
        pub checks_coverage: bool,
        /// The shader's resources, then what the root signature binds beyond them.
        pub rows: Vec<BindingRow>,
        /// Those that concern no one row.
        pub mismatches: Vec<Linked>,
    }

    /// A field as one of two containers has it.
    pub struct Compared {
        pub value: String,
        pub bits: Option<Bits>,
    }

    pub struct Difference {
        /// The groups that hold the field, within its section, and its name.
        pub path: Vec<String>,
        /// `None` if that container lacks the field.
        pub first: Option<Compared>,
        pub second: Option<Compared>,
    }

    /// The differences in the summary, the bindings, the header or one part.
    pub struct DifferenceSection {
        pub name: String,
        pub differences: Vec<Difference>,
        /// How many more there are than are listed.
        pub omitted: u32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "inspect.ts"))]
pub enum Digest {
    Valid,
    Invalid,
    Unsigned,
}

impl From<Range<u64>> for Bits {
    fn from(range: Range<u64>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

impl From<Range<u32>> for Bits {
    fn from(range: Range<u32>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

impl Digest {
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Unsigned => "unsigned",
        }
    }
}

impl Disassembly {
    /// The record that a line, counted from 0, was read from.
    pub fn bits_of(&self, line: u32) -> Option<Bits> {
        self.lines.iter().find(|(number, _)| *number == line).map(|(_, bits)| *bits)
    }

    /// The line whose record holds a bit.
    pub fn line_at(&self, bit: u32) -> Option<u32> {
        self.lines.iter().find(|(_, bits)| (bits.start..bits.end).contains(&bit)).map(|(line, _)| *line)
    }
}

impl BindingTable {
    /// The mismatches of the table and of every row.
    pub fn all_mismatches(&self) -> impl Iterator<Item = &Linked> {
        self.rows.iter().flat_map(|row| &row.mismatches).chain(&self.mismatches)
    }
}
