//! The members of constant buffers: where they lie, and what they hold until they are set.

use dixel_exec::{Float, Format, Resource};
use dixel_ir::{Constant, MdId, Module};

use super::Member;

/// More controls than these would help nobody.
const MOST_MEMBERS: usize = 256;
const MOST_ELEMENTS: u32 = 16;
const ROW_BYTES: u32 = 16;
const DEEPEST: usize = 8;

/// A member, with what it takes to write it.
pub struct Placed {
    pub member: Member,
    /// An index into the pipeline's buffers.
    pub buffer: usize,
    format: Format,
    is_by_columns: bool,
}

/// The members of the buffer that holds a resource. Without `!hlsl.constants`, each row is taken for four floats.
pub fn members_of(module: &Module, resource: &Resource, name: &str, buffer: usize, found: &mut Vec<Placed>) {
    let nodes = module.metadata.named("hlsl.constants").unwrap_or_default().iter();
    let described = nodes.filter_map(|&node| module.metadata.as_tuple(node)).find_map(|node| match *node {
        [own, _, members] if module.metadata.as_str(own) == Some(&resource.name) => Some(members),
        _ => None,
    });
    let mut reader = Reader { module, name, buffer, found, visits: 0 };
    match described {
        Some(members) => reader.read_list(members, "", 0, 0),
        None => (0..resource.size.div_ceil(ROW_BYTES).min(MOST_ELEMENTS))
            .for_each(|row| reader.add(format!("{name}[{row}]"), "float", row * ROW_BYTES, [1, 4, 0], MdId::NULL)),
    }
}

struct Reader<'a> {
    module: &'a Module,
    name: &'a str,
    buffer: usize,
    found: &'a mut Vec<Placed>,
    visits: usize,
}

impl Reader<'_> {
    fn read_list(&mut self, list: MdId, prefix: &str, start: u32, depth: usize) {
        let module = self.module;
        for &node in module.metadata.as_tuple(list).filter(|_| depth < DEEPEST).unwrap_or_default() {
            let Some(&[name, _, scalar, offset, _, rows, columns, by_columns, length, stride, fields, default]) =
                module.metadata.as_tuple(node)
            else {
                continue;
            };
            let (number, text) =
                (|node| module.md_as_u32(node).unwrap_or(0), |node| module.metadata.as_str(node).unwrap_or_default());
            for index in 0..number(length).clamp(1, MOST_ELEMENTS) {
                self.visits += 1;
                if self.visits > 4 * MOST_MEMBERS {
                    return;
                }
                let subscript = if number(length) == 0 { String::new() } else { format!("[{index}]") };
                let name = format!("{prefix}{}{subscript}", text(name));
                let at = start.saturating_add(number(offset)).saturating_add(index.saturating_mul(number(stride)));
                match text(scalar) {
                    "" => self.read_list(fields, &format!("{name}."), at, depth + 1),
                    scalar => self.add(name, scalar, at, [rows, columns, by_columns].map(number), default),
                }
            }
        }
    }

    fn add(&mut self, name: String, scalar: &str, offset: u32, [rows, columns, by_columns]: [u32; 3], default: MdId) {
        let bits = match scalar {
            "double" => 64,
            _ if scalar.starts_with("min") => 32,
            _ if scalar.contains("64") => 64,
            _ if scalar.contains("16") || scalar == "half" => 16,
            _ => 32,
        };
        let (scalar, format) = match scalar {
            "bool" => ("bool", Format::Bool),
            _ if scalar.contains("uint") => ("uint", Format::UInt(bits)),
            _ if scalar.contains("int") => ("int", Format::Int(bits)),
            _ => ("float", Format::Float(Float::of_width(bits).unwrap_or(Float::Single))),
        };
        let (rows, columns, buffer) = (rows.clamp(1, 4), columns.clamp(1, 4), self.name.to_owned());
        let mut member = Member { name, scalar, rows, columns, buffer, offset, values: Vec::new(), automatic: false };
        let given = self.module.metadata.as_value(default).map(|value| numbers(self.module, value, scalar));
        let given = given.filter(|values| values.len() as u32 == rows * columns);
        member.automatic = given.is_none() && from_size(&member, [1, 1]).is_some();
        member.values = given.or(from_size(&member, [256, 256])).unwrap_or_else(|| suggested(&member));
        if self.found.len() < MOST_MEMBERS {
            self.found.push(Placed { member, buffer: self.buffer, format, is_by_columns: by_columns != 0 });
        }
    }
}

fn numbers(module: &Module, value: dixel_ir::Value, scalar: &str) -> Vec<f64> {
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
            let encoded = self.format.quantize(value).to_le_bytes().into_iter().take(self.format.bytes());
            bytes.iter_mut().skip(start).zip(encoded).for_each(|(byte, new)| *byte = new);
        }
    }
}
