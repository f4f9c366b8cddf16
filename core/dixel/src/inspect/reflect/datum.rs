//! A member of a buffer, as both the front end's metadata and DXC's annotations describe it.

use dixel_hlsl::layout::{Lines, Packing, ROW};
use dixel_hlsl::types::{MatrixOrder, Scalar, Shape};
use dixel_ir::Value;

/// The members that are read of one shader. A few structs within one another can have billions.
pub const MOST_MEMBERS: u32 = 1 << 16;
/// Structs within one another, and the dimensions of one array.
pub const DEEPEST: usize = 64;
/// Many members can share one long name.
const NAME_CHARACTERS: usize = 256;
/// Any sum of two offsets or sizes fits a `u32`.
const MOST_BYTES: u64 = 1 << 30;

pub enum Content {
    Numbers(Scalar, Shape),
    /// A bit-field: its first bit and its width in an integer of that type.
    Bits(Scalar, u32, u32),
    Struct(Record),
}

pub struct Record {
    pub name: String,
    pub size: u32,
    /// By offset. Each has a size, and ends within the struct.
    pub fields: Vec<Datum>,
}

pub struct Datum {
    pub name: String,
    pub content: Content,
    /// Outermost first.
    pub dimensions: Vec<u32>,
    /// From the start of the struct around it.
    pub offset: u32,
    pub size: u32,
    pub element_size: u32,
    pub stride: u32,
    /// What the source initializes it with.
    pub default: Option<Value>,
}

pub fn shortened(name: &str) -> String {
    name.chars().filter(|character| !character.is_control()).take(NAME_CHARACTERS).collect()
}

impl Record {
    /// `None` if it is too large to be a buffer's.
    pub fn new(name: &str, size: u32, mut fields: Vec<Datum>) -> Option<Self> {
        fields.retain(|field| field.size > 0);
        fields.sort_by_key(|field| field.offset);
        let ends = fields.iter().map(|field| field.offset + field.size);
        let size = if fields.is_empty() { 0 } else { ends.fold(size, u32::max) };
        (u64::from(size) < MOST_BYTES).then(|| Self { name: shortened(name), size, fields })
    }

    /// The `T` of a `ConstantBuffer<T>` or a structured buffer, which is described as the only member of `self`.
    pub fn unwrapped(mut self, member: &str) -> Self {
        if let [Datum { name, dimensions, offset: 0, content: Content::Struct(inner), .. }] = &mut self.fields[..]
            && name == member
            && dimensions.is_empty()
        {
            (self.name, self.fields) = (std::mem::take(&mut inner.name), std::mem::take(&mut inner.fields));
        }
        self
    }

    /// The bytes that hold numbers.
    pub fn used_bytes(&self) -> u32 {
        let (mut used, mut end) = (0, 0);
        for field in &self.fields {
            // Bit-fields share their bytes.
            if field.offset >= end {
                used += field.element_count() * field.content.used_bytes();
                end = field.offset + field.size;
            }
        }
        used
    }
}

impl Content {
    /// `None` for a struct.
    pub fn lines(&self, packing: Packing) -> Option<Lines> {
        match *self {
            Self::Numbers(scalar, shape) => Some(Lines::of(scalar, shape, packing)),
            Self::Bits(scalar, ..) => Some(Lines::of(scalar, Shape::Scalar, packing)),
            Self::Struct(_) => None,
        }
    }

    fn size(&self, packing: Packing) -> u32 {
        match (self, self.lines(packing)) {
            (Self::Struct(record), _) => record.size,
            (_, lines) => lines.map_or(0, |lines| lines.stride as u32 * (lines.count - 1) + line_size(lines)),
        }
    }

    fn used_bytes(&self) -> u32 {
        if let Self::Struct(record) = self { record.used_bytes() } else { self.size(Packing::Tight) }
    }

    pub fn name(&self) -> String {
        match *self {
            Self::Numbers(scalar, Shape::Scalar) | Self::Bits(scalar, ..) => scalar.name().to_owned(),
            Self::Numbers(scalar, Shape::Vector(lanes)) => format!("{}{lanes}", scalar.name()),
            Self::Numbers(scalar, Shape::Matrix(rows, columns, order)) => {
                let order = if order == MatrixOrder::RowMajor { "row" } else { "column" };
                format!("{order}_major {}{rows}x{columns}", scalar.name())
            }
            Self::Struct(ref record) => record.name.clone(),
        }
    }
}

pub fn line_size(lines: Lines) -> u32 {
    lines.lanes * lines.lane_size as u32
}

impl Datum {
    /// `None` if no buffer could hold it.
    pub fn new(name: &str, content: Content, dimensions: Vec<u32>, offset: u32, packing: Packing) -> Option<Self> {
        let element_size = content.size(packing);
        let stride = if packing == Packing::Rows { element_size.next_multiple_of(ROW as u32) } else { element_size };
        let count = dimensions.iter().try_fold(1u32, |count, &length| count.checked_mul(length))?;
        let size = count.checked_sub(1).map_or(0, |last| u64::from(last) * u64::from(stride) + u64::from(element_size));
        let bits_fit = match content {
            Content::Bits(_, first, width) => width > 0 && first.saturating_add(width) <= 8 * element_size,
            _ => true,
        };
        let fits = bits_fit && dimensions.len() <= DEEPEST && u64::from(offset) + size < MOST_BYTES;
        let name = match content {
            _ if !name.is_empty() => shortened(name),
            Content::Struct(_) => "(anonymous)".to_owned(),
            // DXC 1.7 gives only the integer that holds them.
            _ => "(bit-fields)".to_owned(),
        };
        let size = size as u32;
        fits.then_some(Self { name, content, dimensions, offset, size, element_size, stride, default: None })
    }

    /// Over all dimensions.
    pub fn element_count(&self) -> u32 {
        self.dimensions.iter().product()
    }

    /// The subscripts of an element that is counted over all dimensions, such as `[1][0]`.
    pub fn subscripts(&self, mut element: u32) -> String {
        let mut text = String::new();
        for length in self.dimensions.iter().rev() {
            text.insert_str(0, &format!("[{}]", element % length));
            element /= length;
        }
        text
    }

    pub fn type_name(&self) -> String {
        self.dimensions.iter().fold(self.content.name(), |name, length| format!("{name}[{length}]"))
    }
}
