//! The members of constant buffers: where they lie, and what they hold until they are set.

use dixel_exec::{Float, Format, Resource};
use dixel_hlsl::layout::{Packing, scalar_size};
use dixel_hlsl::types::{MatrixOrder, Scalar, Shape};
use dixel_ir::{Constant, Module, Value};

use super::Member;
use crate::inspect::reflect::datum::{self, Content, Record};
use crate::inspect::reflect::described::described;

/// More controls than these would help nobody.
const MOST_MEMBERS: usize = 256;
const MOST_ELEMENTS: u32 = 16;
const ROW_BYTES: u32 = 16;

/// A member, with what it takes to write it.
pub struct Placed {
    pub member: Member,
    /// An index into the pipeline's buffers.
    pub buffer: usize,
    format: Format,
    is_by_columns: bool,
    /// A bit-field's first bit and width.
    bits: Option<(u32, u32)>,
}

/// The members of the buffer that holds a resource. Without `!hlsl.buffers`, each row is taken for four floats.
pub fn members_of(module: &Module, resource: &Resource, name: &str, buffer: usize, found: &mut Vec<Placed>) {
    if found.len() >= MOST_MEMBERS {
        return;
    }
    let own = described(module).find(|each| each.name == resource.name);
    let mut reader = Reader { module, name, buffer, found };
    match own.and_then(|own| own.read(Packing::Rows, &mut { datum::MOST_MEMBERS })) {
        Some(record) => reader.add_fields(&record, "", 0),
        None => (0..resource.size.div_ceil(ROW_BYTES).min(MOST_ELEMENTS)).for_each(|row| {
            reader.add(format!("{name}[{row}]"), (Scalar::Float, Shape::Vector(4)), row * ROW_BYTES, None, None)
        }),
    }
}

struct Reader<'a> {
    module: &'a Module,
    name: &'a str,
    buffer: usize,
    found: &'a mut Vec<Placed>,
}

impl Reader<'_> {
    fn add_fields(&mut self, record: &Record, prefix: &str, start: u32) {
        for field in &record.fields {
            for index in 0..field.element_count().min(MOST_ELEMENTS) {
                if self.found.len() >= MOST_MEMBERS {
                    return;
                }
                let name = format!("{prefix}{}{}", field.name, field.subscripts(index));
                let at = start + field.offset + index * field.stride;
                match field.content {
                    Content::Struct(ref inner) => self.add_fields(inner, &format!("{name}."), at),
                    Content::Numbers(scalar, shape) => self.add(name, (scalar, shape), at, None, field.default),
                    Content::Bits(scalar, first, width) => {
                        self.add(name, (scalar, Shape::Scalar), at, Some((first, width)), None)
                    }
                }
            }
        }
    }

    fn add(
        &mut self,
        name: String,
        ty: (Scalar, Shape),
        offset: u32,
        bits: Option<(u32, u32)>,
        default: Option<Value>,
    ) {
        let width = 8 * scalar_size(ty.0) as u8;
        let (scalar, format) = match ty.0 {
            Scalar::Bool => ("bool", Format::Bool),
            scalar if scalar.is_float() => ("float", Format::Float(Float::of_width(width).unwrap_or(Float::Single))),
            scalar if scalar.is_signed() => ("int", Format::Int(width)),
            _ => ("uint", Format::UInt(width)),
        };
        let (rows, columns, is_by_columns) = match ty.1 {
            Shape::Matrix(rows, columns, order) => (rows.into(), columns.into(), order == MatrixOrder::ColumnMajor),
            shape => (1, shape.lanes().into(), false),
        };
        let buffer = self.name.to_owned();
        let mut member = Member { name, scalar, rows, columns, buffer, offset, values: Vec::new(), automatic: false };
        let given = default.map(|value| numbers(self.module, value, scalar));
        let given = given.filter(|values| values.len() as u32 == rows * columns);
        member.automatic = given.is_none() && from_size(&member, [1, 1]).is_some();
        member.values = given.or(from_size(&member, [256, 256])).unwrap_or_else(|| suggested(&member));
        self.found.push(Placed { member, buffer: self.buffer, format, is_by_columns, bits });
    }
}

fn numbers(module: &Module, value: Value, scalar: &str) -> Vec<f64> {
    let ty = module.type_of(value);
    let float = Float::of_width(8 * module.types.store_size(module.types.scalar(ty)).min(8) as u8);
    match module.constant(value) {
        Some(Constant::Aggregate(parts)) => {
            parts.iter().take(16).flat_map(|&part| numbers(module, part, scalar)).collect()
        }
        Some(Constant::Zero) => vec![0.0; module.types.lanes(ty).unwrap_or(1).min(16) as usize],
        Some(&Constant::Float(bits)) => float.map(|float| float.decode(bits)).into_iter().collect(),
        Some(&Constant::Int(bits)) => vec![if scalar == "int" { f64::from(bits as i32) } else { bits as f64 }],
        _ => Vec::new(),
    }
}

fn has_word(member: &Member, words: &[&str]) -> bool {
    let name = member.name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    words.iter().any(|word| name.contains(word))
}

/// The values of a member whose name says that it holds the picture's size.
fn from_size(member: &Member, size: [u32; 2]) -> Option<Vec<f64>> {
    let ([width, height], has) = (size.map(f64::from), |words: &[&str]| has_word(member, words));
    let is_whole = has(&["screen", "output", "image", "target", "viewport", "buffer", "tex", "frame"]);
    let is_bare = |name: &str| member.name.trim_start_matches("g_").eq_ignore_ascii_case(name);
    let values = match (member.rows, member.columns) {
        (1, 1) if has(&["aspect"]) => vec![width / height],
        (1, 1) if is_bare("width") || (is_whole && has(&["width"])) => vec![width],
        (1, 1) if is_bare("height") || (is_whole && has(&["height"])) => vec![height],
        (1, 2..)
            if has(&["resolution", "dimension"])
                || is_bare("size")
                || (is_whole && has(&["size", "dim", "extent"])) =>
        {
            if member.columns == 3 {
                vec![width, height, 1.0]
            } else {
                vec![width, height, 1.0 / width, 1.0 / height]
            }
        }
        _ => return None,
    };
    let is_inverse = has(&["inv", "rcp", "recip", "texel"]);
    Some(
        values
            .into_iter()
            .take(member.columns as usize)
            .map(|value| if is_inverse { 1.0 / value } else { value })
            .collect(),
    )
}

/// Values with which a member of that name is likely to show something.
fn suggested(member: &Member) -> Vec<f64> {
    let has = |words: &[&str]| has_word(member, words);
    let row = match (member.scalar, member.columns) {
        ("int" | "uint", _) if has(&["count", "num", "iter", "step", "samples", "octave"]) => [8.0; 4],
        ("int" | "uint", _) => [0.0; 4],
        ("float", _) if has(&["offset", "bias", "center", "centre", "time"]) => [0.0; 4],
        ("float", 3..) if has(&["color", "colour", "tint", "albedo"]) => [1.0, 0.625, 0.25, 1.0],
        ("float", 3..) if has(&["dir", "normal"]) => [0.48, 0.6, 0.64, 0.0],
        ("float", _) if has(&["rough", "metal", "threshold", "radius", "amount"]) => [0.5; 4],
        _ => [1.0; 4],
    };
    let value = |index: u32| match member.rows {
        1 => row[index as usize],
        _ => u8::from(index / member.columns == index % member.columns).into(),
    };
    (0..member.rows * member.columns).map(value).collect()
}

impl Placed {
    pub fn write(&self, bytes: &mut [u8], size: [u32; 2]) {
        let Member { rows, columns, offset, automatic, ref values, .. } = self.member;
        let sized = from_size(&self.member, size).filter(|_| automatic);
        let scalar_bytes = self.format.bytes() as u32;
        let line_bytes = (if self.is_by_columns { rows } else { columns } * scalar_bytes).next_multiple_of(ROW_BYTES);
        for (index, &value) in (0..).zip(sized.as_ref().unwrap_or(values)) {
            let (row, column) = (index / columns, index % columns);
            let (line, within) = if self.is_by_columns { (column, row) } else { (row, column) };
            let start = offset.saturating_add(line * line_bytes + within * scalar_bytes) as usize;
            let (first, width) = self.bits.unwrap_or((0, 8 * scalar_bytes));
            let (encoded, mask) = (self.format.quantize(value) << first, u64::MAX >> (64 - width) << first);
            let changes = encoded.to_le_bytes().into_iter().zip(mask.to_le_bytes());
            bytes
                .iter_mut()
                .skip(start)
                .zip(changes)
                .for_each(|(byte, (new, mask))| *byte = *byte & !mask | new & mask);
        }
    }
}
