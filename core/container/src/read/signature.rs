//! Input, output and patch-constant signatures: ISG1, OSG1 and PSG1, and their older forms.

use std::ops::Range;

use super::cursor::{Cursor, Names, Result, Show, Spec, byte, half, listed, named, word};
use super::names::{COMPONENT_TYPES, components, counted};
use crate::field::Label;

const SYSTEM_VALUES: Names = &[
    (0, "none"),
    (1, "SV_Position"),
    (2, "SV_ClipDistance"),
    (3, "SV_CullDistance"),
    (4, "SV_RenderTargetArrayIndex"),
    (5, "SV_ViewportArrayIndex"),
    (6, "SV_VertexID"),
    (7, "SV_PrimitiveID"),
    (8, "SV_InstanceID"),
    (9, "SV_IsFrontFace"),
    (10, "SV_SampleIndex"),
    (11, "quad edge factor"),
    (12, "quad inside factor"),
    (13, "triangle edge factor"),
    (14, "triangle inside factor"),
    (15, "line detail factor"),
    (16, "line density factor"),
    (23, "SV_Barycentrics"),
    (24, "SV_ShadingRate"),
    (25, "SV_CullPrimitive"),
    (64, "SV_Target"),
    (65, "SV_Depth"),
    (66, "SV_Coverage"),
    (67, "SV_DepthGreaterEqual"),
    (68, "SV_DepthLessEqual"),
    (69, "SV_StencilRef"),
    (70, "SV_InnerCoverage"),
];
const PRECISIONS: Names = &[
    (0, "full"),
    (1, "min16float"),
    (2, "min10float"),
    (4, "min16int"),
    (5, "min16uint"),
    (0xf0, "any 16-bit"),
    (0xf1, "any 10-bit"),
];

const HEADER: &[Spec; 2] = &[
    word("element count", "How many values the signature has."),
    word("elements offset", "Where the elements start, in bytes from the start of the part's data."),
];
const ELEMENT: &Label = &Label("element", "One value that passes between stages.");
const STREAM: &Spec = &word("stream", "The geometry shader's output stream.");
const FIELDS: &[Spec; 8] = &[
    word("semantic name", "Where the name lies, in bytes from the start of the part's data.").show(Show::String),
    word("semantic index", "The number after the name, as in TEXCOORD1."),
    word("system value", "What the value means to the pipeline.").show(Show::Named(SYSTEM_VALUES)),
    word("component type", "The type of each component.").show(Show::Listed(COMPONENT_TYPES)),
    word("register", "The row that the value is packed into.").show(Show::AllOnes("not packed")),
    byte("mask", "The columns that the value takes.").show(Show::With(components)),
    byte("use mask", "For an input, the columns always read; for an output, those never written.")
        .show(Show::With(components)),
    half("padding", "Zero."),
];
const PRECISION: &Spec = &word("minimum precision", "The least precision that will do.").show(Show::Named(PRECISIONS));
const NAMES: &Label = &Label("names", "The semantic names that the elements point at.");
const NAME: &Label = &Label("name", "A semantic name, ended by a zero.");

/// Which fields an element has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    Plain = 24,
    WithStream = 28,
    WithPrecision = 32,
}

/// One register's worth of an element.
#[derive(Clone, Debug)]
pub struct SignatureRow {
    pub name: String,
    pub index: u32,
    pub system_value: u32,
    pub component: u32,
    pub precision: u32,
    pub register: Option<u32>,
    pub mask: u32,
    use_mask: u32,
    pub stream: u32,
    pub bits: Range<u64>,
}

impl SignatureRow {
    /// The name with its index, unless that is a system value's 0.
    pub fn semantic(&self) -> String {
        let is_bare = self.index == 0 && self.name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("SV_"));
        if is_bare { self.name.clone() } else { format!("{}{}", self.name, self.index) }
    }

    pub fn scalar_name(&self) -> &'static str {
        if self.precision == 0 { listed(COMPONENT_TYPES, self.component) } else { named(PRECISIONS, self.precision) }
    }

    pub fn system_value_name(&self) -> &'static str {
        named(SYSTEM_VALUES, self.system_value)
    }

    /// The columns that the code writes, or always reads.
    pub fn used(&self, is_output: bool) -> u32 {
        self.mask & if is_output { !self.use_mask } else { self.use_mask }
    }

    fn summary(&self) -> String {
        let Self { name, index, component, mask, .. } = self;
        format!("{name}{index}: {} {}", listed(COMPONENT_TYPES, *component), components((*mask).into()))
    }
}

pub fn read(cursor: &mut Cursor, layout: Layout) -> Result<Vec<SignatureRow>> {
    cursor.strings = cursor.data();
    let [count, offset] = cursor.fields(HEADER)?;
    cursor.seek(offset, "elements")?;
    cursor.require(count, layout as u32, "elements")?;
    let mut rows = Vec::new();
    for _ in 0..count {
        rows.push(cursor.group(ELEMENT, |cursor| read_element(cursor, layout), SignatureRow::summary)?);
    }
    cursor.group(NAMES, |cursor| cursor.strings(NAME), |names| counted(names.len(), "name"))?;
    Ok(rows)
}

fn read_element(cursor: &mut Cursor, layout: Layout) -> Result<SignatureRow> {
    let start = cursor.bit();
    let stream = if layout >= Layout::WithStream { cursor.field(STREAM)? } else { 0 };
    let [name, index, system_value, component, register, mask, use_mask, _] = cursor.fields(FIELDS)?;
    let precision = if layout == Layout::WithPrecision { cursor.field(PRECISION)? } else { 0 };
    Ok(SignatureRow {
        name: cursor.string_at(name).unwrap_or_default(),
        index,
        system_value,
        component,
        precision,
        register: (register != u32::MAX).then_some(register),
        mask: mask & 0xf,
        use_mask,
        stream,
        bits: start..cursor.bit(),
    })
}
