//! Input, output and patch-constant signatures: ISG1, OSG1 and PSG1, and their older forms.

use super::cursor::{Cursor, Names, Result, Show, Spec, byte, half, listed, word};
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

pub fn read(cursor: &mut Cursor, layout: Layout) -> Result<String> {
    cursor.strings = cursor.data();
    let [count, offset] = cursor.fields(HEADER)?;
    cursor.seek(offset, "elements")?;
    cursor.require(count, layout as u32, "elements")?;
    for _ in 0..count {
        cursor.group(ELEMENT, |cursor| read_element(cursor, layout), String::clone)?;
    }
    cursor.group(NAMES, |cursor| cursor.strings(NAME), |names| counted(names.len(), "name"))?;
    Ok(counted(count as usize, "element"))
}

fn read_element(cursor: &mut Cursor, layout: Layout) -> Result<String> {
    if layout >= Layout::WithStream {
        cursor.field(STREAM)?;
    }
    let [name, index, _, component, _, mask, ..] = cursor.fields(FIELDS)?;
    if layout == Layout::WithPrecision {
        cursor.field(PRECISION)?;
    }
    let name = cursor.string_at(name).unwrap_or_default();
    Ok(format!("{name}{index}: {} {}", listed(COMPONENT_TYPES, component), components(mask.into())))
}
