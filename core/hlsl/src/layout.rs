//! Where values lie in buffers. Applications fill these bytes, so each rule is DXC's.
//!
//! Sizes saturate instead of overflowing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::types::{MatrixOrder, Scalar, Shape, StructId, Type, TypeId, Types};

/// The bytes in one register of a constant buffer.
pub const ROW: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Packing {
    /// As in C: structured and byte-address buffers, and `sizeof`.
    Tight,
    /// Constant and texture buffers. Arrays' elements, structs and a matrix's lines start a row, and no vector
    /// crosses one.
    Rows,
}

/// A bit-field's place in its unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Bits {
    pub shift: u32,
    pub width: u32,
}

/// What a struct stores: a field, or an unsigned integer that holds bit-fields.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub ty: TypeId,
    pub offset: u64,
}

#[derive(Debug, Default)]
pub struct StructLayout {
    pub units: Vec<Unit>,
    /// The number of each field's unit.
    pub fields: Vec<(u32, Option<Bits>)>,
    size: u64,
    alignment: u64,
}

/// The scalar that stands for `scalar` in a buffer: bools and minimum precision take a word.
pub fn stored_scalar(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Bool | Scalar::Min16Uint => Scalar::Uint,
        Scalar::Min16Int => Scalar::Int,
        Scalar::Min16Float => Scalar::Float,
        other => other,
    }
}

pub fn scalar_size(scalar: Scalar) -> u64 {
    u64::from(stored_scalar(scalar).bits() / 8)
}

/// A number, vector or matrix as it is stored: in lines, which are a matrix's rows or its columns.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub count: u32,
    pub lanes: u32,
    pub are_columns: bool,
    pub lane_size: u64,
    pub stride: u64,
    size: u64,
}

impl Lines {
    pub fn of(scalar: Scalar, shape: Shape, packing: Packing) -> Self {
        let (count, lanes, are_columns) = match shape {
            Shape::Matrix(rows, columns, MatrixOrder::RowMajor) => (rows, columns, false),
            Shape::Matrix(rows, columns, MatrixOrder::ColumnMajor) => (columns, rows, true),
            _ => (1, shape.lanes(), false),
        };
        let (count, lanes, lane_size) = (u32::from(count), u32::from(lanes), scalar_size(scalar));
        let mut line = lane_size * u64::from(lanes);
        let mut stride = line;
        if packing == Packing::Rows && matches!(shape, Shape::Matrix(..)) {
            // Room for words is left after a matrix of 16-bit numbers.
            line = lane_size.max(4) * u64::from(lanes);
            stride = round_up(line, ROW);
        }
        Self { count, lanes, are_columns, lane_size, stride, size: stride * u64::from(count - 1) + line }
    }
}

/// What `sizeof` gives, unless the type has no size or is over 4 GiB.
pub fn size_of(types: &Types, ty: TypeId) -> Option<u32> {
    let mut layouts = Layouts::default();
    layouts.is_data(types, ty).then(|| layouts.size(types, ty, Packing::Tight).try_into().ok())?
}

fn round_up(size: u64, alignment: u64) -> u64 {
    size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
}

/// Remembers structs, which may be nested in many ways.
#[derive(Default)]
pub struct Layouts {
    structs: FxHashMap<(StructId, Packing), Rc<StructLayout>>,
    are_data: FxHashMap<StructId, bool>,
}

impl Layouts {
    /// Whether the type is made of numbers only.
    pub fn is_data(&mut self, types: &Types, ty: TypeId) -> bool {
        match types[ty] {
            Type::Numeric(..) | Type::Enum(_) => true,
            Type::Array(element, Some(_)) => self.is_data(types, element),
            Type::Struct(id) => self.are_data.get(&id).copied().unwrap_or_else(|| {
                let record = &types.structs[id];
                let is_data = record.is_complete && record.fields.iter().all(|field| self.is_data(types, field.ty));
                self.are_data.insert(id, is_data);
                is_data
            }),
            _ => false,
        }
    }

    /// Objects take no room. In rows, the size ends with the last number.
    pub fn size(&mut self, types: &Types, ty: TypeId, packing: Packing) -> u64 {
        match (types[ty], types.as_numeric(ty)) {
            (_, Some((scalar, shape))) => Lines::of(scalar, shape, packing).size,
            (Type::Array(element, Some(length @ 1..)), _) => {
                let size = self.size(types, element, packing);
                stride_of(size, packing).saturating_mul(u64::from(length - 1)).saturating_add(size)
            }
            (Type::Struct(id), _) => self.of_struct(types, id, packing).size,
            _ => 0,
        }
    }

    /// The distance between two elements in an array of this type.
    pub fn stride(&mut self, types: &Types, element: TypeId, packing: Packing) -> u64 {
        stride_of(self.size(types, element, packing), packing)
    }

    fn tight_alignment(&mut self, types: &Types, ty: TypeId) -> u64 {
        let ty = types.innermost(ty);
        match types[ty] {
            Type::Struct(id) => self.of_struct(types, id, Packing::Tight).alignment,
            _ => types.scalar(ty).map_or(1, scalar_size),
        }
    }

    pub fn of_struct(&mut self, types: &Types, id: StructId, packing: Packing) -> Rc<StructLayout> {
        if let Some(known) = self.structs.get(&(id, packing)) {
            return known.clone();
        }
        let mut layout = StructLayout { alignment: 1, ..StructLayout::default() };
        // The type of the last unit and how many of its bits are taken, if more bit-fields may join it.
        let mut open: Option<(TypeId, u32)> = None;
        for field in &types.structs[id].fields {
            let Some(width) = field.bit_width else {
                open = None;
                // In a struct's rows, minimum precision starts a word even where it is promoted to 16 bits.
                if field.is_promoted && packing == Packing::Rows {
                    layout.size = round_up(layout.size, 4);
                }
                layout.fields.push((layout.units.len() as u32, None));
                self.append(types, &mut layout, field.ty, packing);
                continue;
            };
            let unit = match types.scalar(field.ty).map(scalar_size) {
                Some(2) => Scalar::Uint16,
                Some(8) => Scalar::Uint64,
                _ => Scalar::Uint,
            };
            let shift = match open {
                Some((ty, taken)) if ty == TypeId::of(unit) && taken.saturating_add(width) <= unit.bits() => taken,
                _ if width == 0 => 0,
                _ => {
                    self.append(types, &mut layout, TypeId::of(unit), packing);
                    0
                }
            };
            open = (width > 0).then_some((TypeId::of(unit), shift + width));
            let bits = Bits { shift, width: width.min(unit.bits()) };
            layout.fields.push(((layout.units.len() as u32).saturating_sub(1), Some(bits)));
        }
        layout.size = round_up(layout.size, layout.alignment);
        self.structs.entry((id, packing)).or_insert(Rc::new(layout)).clone()
    }

    fn append(&mut self, types: &Types, layout: &mut StructLayout, ty: TypeId, packing: Packing) {
        let offset = match packing {
            Packing::Tight => {
                let alignment = self.tight_alignment(types, ty);
                layout.alignment = layout.alignment.max(alignment);
                round_up(layout.size, alignment)
            }
            Packing::Rows => place_in_rows(types, layout.size, ty, self.size(types, ty, Packing::Tight)),
        };
        layout.units.push(Unit { ty, offset });
        layout.size = offset.saturating_add(self.size(types, ty, packing));
    }

    /// The offsets of a constant buffer's members, and its size. Those without a given offset follow all others.
    pub fn of_buffer(&mut self, types: &Types, members: &[(TypeId, Option<u64>)]) -> (Vec<u64>, u64) {
        let given_ends =
            members.iter().filter_map(|&(ty, at)| Some(at?.saturating_add(self.size(types, ty, Packing::Rows))));
        let mut end = given_ends.max().unwrap_or(0);
        let mut is_row_minimal = false;
        let mut offsets = Vec::with_capacity(members.len());
        for &(ty, given) in members {
            let size = self.size(types, ty, Packing::Rows);
            if given.is_some() || size == 0 {
                offsets.push(given.unwrap_or(end));
                continue;
            }
            // Minimum precision shares no row with full precision. Inside a struct it does.
            if !matches!(types[ty], Type::Array(..)) {
                let is_minimal = last_scalar(types, ty).is_some_and(Scalar::is_minimum_precision);
                if std::mem::replace(&mut is_row_minimal, is_minimal) != is_minimal {
                    end = round_up(end, ROW);
                }
                is_row_minimal &= types.as_struct(ty).is_none();
            }
            let offset = place_in_rows(types, end, ty, size);
            offsets.push(offset);
            end = offset.saturating_add(size);
        }
        (offsets, end)
    }
}

fn stride_of(size: u64, packing: Packing) -> u64 {
    if packing == Packing::Rows { round_up(size, ROW) } else { size }
}

/// The first offset from `end` on at which a value of `size` bytes may start.
fn place_in_rows(types: &Types, end: u64, ty: TypeId, size: u64) -> u64 {
    match types.as_numeric(ty).map(|(scalar, shape)| Lines::of(scalar, shape, Packing::Rows)) {
        Some(lines) if lines.count == 1 && end % ROW + size <= ROW => round_up(end, lines.lane_size),
        None if types.as_object(ty).is_some() => end,
        _ => round_up(end, ROW),
    }
}

/// The scalar that a type ends with.
pub fn last_scalar(types: &Types, mut ty: TypeId) -> Option<Scalar> {
    while let Some(record) = types.as_struct(types.innermost(ty)) {
        ty = record.fields.last()?.ty;
    }
    types.scalar(types.innermost(ty))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offsets(types: &Types, members: &[TypeId]) -> (Vec<u64>, u64) {
        Layouts::default().of_buffer(types, &members.iter().map(|&ty| (ty, None)).collect::<Vec<_>>())
    }

    #[test]
    fn a_matrix_starts_a_row_only_if_it_has_several_lines() {
        let mut types = Types::default();
        let [columns, row] = [MatrixOrder::ColumnMajor, MatrixOrder::RowMajor]
            .map(|order| types.numeric(Scalar::Float, Shape::Matrix(1, 2, order)));
        let wide = types.numeric(Scalar::Double, Shape::matrix(3, 2));
        let members = [TypeId::FLOAT, columns, TypeId::FLOAT, row, wide, TypeId::FLOAT];
        assert_eq!(offsets(&types, &members), (vec![0, 16, 36, 40, 48, 104], 108));
    }

    #[test]
    fn minimum_precision_has_rows_of_its_own() {
        let minimal = TypeId::of(Scalar::Min16Float);
        let members = [TypeId::FLOAT, minimal, minimal, TypeId::FLOAT];
        assert_eq!(offsets(&Types::default(), &members), (vec![0, 16, 20, 32], 36));
    }

    #[test]
    fn members_without_an_offset_follow_those_with_one() {
        let members = [(TypeId::FLOAT, None), (TypeId::FLOAT, Some(36)), (TypeId::BOOL, None)];
        assert_eq!(Layouts::default().of_buffer(&Types::default(), &members), (vec![40, 36, 44], 48));
    }

    #[test]
    fn a_struct_is_padded_to_its_alignment_but_not_in_rows() {
        let mut types = Types::default();
        let fields = [("a", TypeId::FLOAT), ("d", TypeId::of(Scalar::Double)), ("b", TypeId::BOOL)];
        let record = types.plain_struct("S", &fields);
        assert_eq!(Layouts::default().size(&types, record, Packing::Tight), 24);
        assert_eq!(offsets(&types, &[record, TypeId::FLOAT]), (vec![0, 20], 24));
    }

    #[test]
    fn bit_fields_share_a_unit_of_their_own_size() {
        let mut types = Types::default();
        let fields = [TypeId::UINT, TypeId::INT, TypeId::UINT, TypeId::of(Scalar::Uint64)].map(|ty| ("", ty));
        let record = types.plain_struct("S", &fields);
        let Type::Struct(id) = types[record] else { panic!("not a struct") };
        types.structs[id].fields.iter_mut().zip([3, 5, 30, 1]).for_each(|(field, width)| field.bit_width = Some(width));
        let layout = Layouts::default().of_struct(&types, id, Packing::Tight);
        let places: Vec<_> = layout.fields.iter().map(|&(unit, bits)| (unit, bits.unwrap().shift)).collect();
        assert_eq!((places, layout.size), (vec![(0, 0), (0, 3), (1, 0), (2, 0)], 16));
    }
}
