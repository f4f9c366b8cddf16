//! Reads `!dx.typeAnnotations`, in which DXC gives the names, types and offsets of each struct's fields.

use dixel_container::bitcode::{Node, TypeNode, View};
use dixel_dxil::ElementType;
use dixel_hlsl::layout::Packing;
use dixel_hlsl::types::{MatrixOrder, ObjectKind, Scalar, Shape};
use rustc_hash::FxHashMap;

use super::datum::{Content, DEEPEST, Datum, Record};

const STRUCTS: u32 = 0;
const MATRIX: u32 = 2;
const OFFSET: u32 = 3;
const NAME: u32 = 6;
const COMPONENT: u32 = 7;
const BIT_FIELDS: u32 = 11;
const BIT_WIDTH: u32 = 12;
const VECTOR_SIZE: u32 = 13;
const ROW_MAJOR: u32 = 1;

pub struct Annotations<'a> {
    structs: FxHashMap<u32, Node<'a>>,
    /// Otherwise 16-bit types are of minimum precision, and take a word.
    has_16_bit_types: bool,
}

fn text(node: Option<Node>) -> String {
    node.and_then(Node::as_text).unwrap_or_default()
}

/// A struct's name as HLSL spells it.
fn source_name(ty: TypeNode) -> String {
    let name = ty.name();
    let prefixes = ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."];
    let bare = prefixes.iter().fold(name.as_str(), |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    // LLVM numbers the structs that would share a name.
    bare.rsplit_once('.').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(bare, |(name, _)| name).to_owned()
}

/// The type within all arrays, and their lengths.
fn innermost(mut ty: TypeNode) -> Option<(TypeNode, Vec<u32>)> {
    let mut dimensions = Vec::new();
    while let Some((element, length)) = ty.as_array() {
        dimensions.push(length.try_into().ok()?);
        ty = element;
    }
    Some((ty, dimensions))
}

impl<'a> Annotations<'a> {
    /// `None` if the module describes no struct.
    pub fn of(view: &'a View, has_16_bit_types: bool) -> Option<Self> {
        let list = view.named_nodes("dx.typeAnnotations").find(|list| list.word(0) == Some(STRUCTS))?;
        let pair = |position| Some((list.operand(position)?.value_type()?.id(), list.operand(position + 1)?));
        Some(Self { structs: (1..list.operand_count()).step_by(2).filter_map(pair).collect(), has_16_bit_types })
    }

    /// The contents of the resource with this record in `!dx.resources`. `None` if they are not described, or have
    /// more than `room` members.
    pub fn read(&self, resource: Node, name: &str, packing: Packing, room: &mut u32) -> Option<Record> {
        let (ty, _) = innermost(resource.operand(1)?.value_type()?)?;
        let (mut record, _) = self.record(ty, packing, 0, room)?;
        name.clone_into(&mut record.name);
        if packing == Packing::Rows {
            return Some(record.unwrapped(name));
        }
        record.fields.iter_mut().for_each(|element| "value".clone_into(&mut element.name));
        Some(record.unwrapped("value"))
    }

    /// With its alignment. The offsets that DXC gives are those in a constant buffer, even for a structured one.
    fn record(&self, ty: TypeNode, packing: Packing, depth: usize, room: &mut u32) -> Option<(Record, u32)> {
        let annotation = self.structs.get(&ty.id()).filter(|_| depth < DEEPEST)?;
        let (mut fields, mut end, mut alignment) = (Vec::new(), 0u32, 1);
        for (position, field_type) in (1..).zip(ty.fields()) {
            *room = room.checked_sub(1)?;
            let field = annotation.operand(position)?;
            let (inner, mut dimensions) = innermost(field_type)?;
            let (content, aligned) = match field.property(COMPONENT) {
                Some(_) => {
                    let content = Content::Numbers(self.scalar(field)?, shape(field, inner, &mut dimensions)?);
                    let aligned = content.lines(packing)?.lane_size as u32;
                    (content, aligned)
                }
                None if self.holds_no_data(inner) => continue,
                None => {
                    let (record, aligned) = self.record(inner, packing, depth + 1, room)?;
                    (Content::Struct(record), aligned)
                }
            };
            let offset =
                if packing == Packing::Rows { field.number(OFFSET)? } else { end.checked_next_multiple_of(aligned)? };
            let datum = Datum::new(&text(field.property(NAME)), content, dimensions, offset, packing)?;
            (end, alignment) = (offset + datum.size, alignment.max(aligned));
            let Some(list) = field.property(BIT_FIELDS) else {
                fields.push(datum);
                continue;
            };
            for part in list.operands() {
                *room = room.checked_sub(1)?;
                let content = Content::Bits(self.scalar(part)?, part.number(OFFSET)?, part.number(BIT_WIDTH)?);
                let name = text(part.property(NAME));
                fields.extend(Datum::new(&name, content, Vec::new(), offset, packing).filter(|_| !name.is_empty()));
            }
        }
        let size = if packing == Packing::Rows { annotation.word(0)? } else { end.next_multiple_of(alignment) };
        Some((Record::new(&source_name(ty), size, fields)?, alignment))
    }

    /// Empty structs have no annotation. Of resources, some have one.
    fn holds_no_data(&self, ty: TypeNode) -> bool {
        !self.structs.contains_key(&ty.id())
            || source_name(ty).split('<').next().and_then(ObjectKind::from_name).is_some()
    }

    fn scalar(&self, field: Node) -> Option<Scalar> {
        use ElementType::*;
        let narrow = |exact, minimum| if self.has_16_bit_types { exact } else { minimum };
        Some(match ElementType::from_number(field.number(COMPONENT)?)? {
            Invalid => return None,
            I1 => Scalar::Bool,
            I16 => narrow(Scalar::Int16, Scalar::Min16Int),
            U16 => narrow(Scalar::Uint16, Scalar::Min16Uint),
            F16 | SNormF16 | UNormF16 => narrow(Scalar::Float16, Scalar::Min16Float),
            I32 => Scalar::Int,
            U32 => Scalar::Uint,
            F32 | SNormF32 | UNormF32 => Scalar::Float,
            I64 => Scalar::Int64,
            U64 => Scalar::Uint64,
            F64 | SNormF64 | UNormF64 => Scalar::Double,
            PackedS8x32 => Scalar::PackedInt8,
            PackedU8x32 => Scalar::PackedUint8,
        })
    }
}

/// Takes from `dimensions` those that are the lanes of a vector or the lines of a matrix.
fn shape(field: Node, inner: TypeNode, dimensions: &mut Vec<u32>) -> Option<Shape> {
    let side = |length: u32| u8::try_from(length).ok().filter(|&length| length > 0);
    let (matrix, lanes) = (field.property(MATRIX), inner.lanes().or(field.number(VECTOR_SIZE)));
    let is_struct = inner.fields().next().is_some();
    if (matrix.is_some() || lanes.is_some()) && inner.lanes().is_none() && !is_struct {
        dimensions.pop();
    }
    let Some(matrix) = matrix else { return lanes.map_or(Some(Shape::Scalar), |lanes| side(lanes).map(Shape::Vector)) };
    let (rows, columns) = (side(matrix.word(0)?.min(4))?, side(matrix.word(1)?.min(4))?);
    let (order, lines) =
        if matrix.word(2)? == ROW_MAJOR { (MatrixOrder::RowMajor, rows) } else { (MatrixOrder::ColumnMajor, columns) };
    if lines > 1 && !is_struct {
        dimensions.pop();
    }
    Some(Shape::Matrix(rows, columns, order))
}
