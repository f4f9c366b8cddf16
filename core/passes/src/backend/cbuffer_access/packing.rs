//! Where a member's bytes lie in a constant buffer, given where they lie in its global.
//!
//! Clang up to 21 lays out a member's global as ordinary memory. In the buffer, each array element starts a row,
//! and a `dx.Layout` type says where a struct's fields are. Later clangs pad the global, so that the two agree.

use std::rc::Rc;

use dixel_dxil::resource::LayoutType;
use dixel_ir::{BinOp, Builder, IntPredicate, Type, TypeId, Types, Value};
use rustc_hash::FxHashMap;

use crate::shared::buffers::Offset;
use crate::shared::buffers::rows::ROW_SIZE;

pub(super) struct Packing {
    /// The type as the global holds it, without `dx.Layout`.
    pub plain: TypeId,
    plain_size: u64,
    packed_size: u64,
    /// No more bytes than this, when aligned, are sure to be adjacent in the buffer.
    pub unit_size: u64,
    form: Form,
}

enum Form {
    /// Offsets are the same in the global and in the buffer.
    Same,
    /// Of an element that is no array with a packing of its own.
    Array(Rc<Packing>),
    Struct(Vec<Field>),
}

struct Field {
    plain_offset: u64,
    packed_offset: u64,
    packing: Rc<Packing>,
}

#[derive(Default)]
pub(super) struct Packings(FxHashMap<TypeId, Rc<Packing>>);

impl Packings {
    /// Clang 22 declares a matrix as a flat array, and leaves it no room for a row to each element.
    pub fn of_member(&mut self, types: &mut Types, ty: TypeId, room: u64) -> Rc<Packing> {
        let packing = self.of(types, ty);
        let three_floats = types.vector(TypeId::FLOAT, 3);
        let has_newer_data_layout = types.alloc_size(three_floats) == 12;
        if has_newer_data_layout && packing.packed_size > room {
            Rc::new(Packing::same(types, packing.plain))
        } else {
            packing
        }
    }

    fn of(&mut self, types: &mut Types, ty: TypeId) -> Rc<Packing> {
        if let Some(known) = self.0.get(&ty) {
            return known.clone();
        }
        let packing = Rc::new(match types[ty] {
            Type::Array { element, len } => self.array(types, element, len),
            _ => self.laid_out_struct(types, ty).unwrap_or_else(|| Packing::same(types, ty)),
        });
        self.0.insert(ty, packing.clone());
        packing
    }

    fn array(&mut self, types: &mut Types, element: TypeId, len: u64) -> Packing {
        let element = self.of(types, element);
        let plain = types.array(element.plain, len);
        let packed_size =
            element.row_stride().saturating_mul(len.saturating_sub(1)).saturating_add(element.packed_size);
        let form = match &element.form {
            Form::Same if len <= 1 || element.plain_size == element.row_stride() => Form::Same,
            _ if element.plain_size == 0 => Form::Same,
            Form::Array(innermost) => Form::Array(innermost.clone()),
            _ => Form::Array(element.clone()),
        };
        Packing { packed_size, unit_size: element.unit_size, form, ..Packing::same(types, plain) }
    }

    fn laid_out_struct(&mut self, types: &mut Types, ty: TypeId) -> Option<Packing> {
        let layout = LayoutType::of(types, ty)?;
        let (packed_size, packed_offsets) = (layout.size.into(), layout.offsets.to_vec());
        let record = types.as_struct(layout.wrapped)?.clone();
        let packings: Vec<_> = record.fields.iter().map(|&field| self.of(types, field)).collect();
        let plain_fields: Vec<TypeId> = packings.iter().map(|packing| packing.plain).collect();
        let plain = types.literal_struct(&plain_fields, record.packed);
        let unit_size = packings.iter().map(|packing| packing.unit_size).min()?;
        let offsets = types.field_offsets(plain).iter().zip(packed_offsets);
        let fields = offsets.zip(packings).map(|((&plain_offset, packed), packing)| Field {
            plain_offset,
            packed_offset: packed.into(),
            packing,
        });
        Some(Packing { packed_size, unit_size, form: Form::Struct(fields.collect()), ..Packing::same(types, plain) })
    }
}

impl Packing {
    /// Sizes are kept to 32 bits, as offsets are.
    fn same(types: &Types, ty: TypeId) -> Self {
        let unit_size = if matches!(types.scalar(ty), TypeId::HALF | TypeId::I16) { 2 } else { 4 };
        let plain_size = types.alloc_size(ty).min(u32::MAX.into());
        Self { plain: ty, plain_size, packed_size: types.store_size(ty), unit_size, form: Form::Same }
    }

    fn is_same(&self) -> bool {
        matches!(self.form, Form::Same)
    }

    fn row_stride(&self) -> u64 {
        self.packed_size.min(u32::MAX.into()).next_multiple_of(ROW_SIZE)
    }

    /// Where the `size` bytes `at` an offset in the global start in the buffer, if they are adjacent there too.
    pub fn locate(&self, builder: &mut Builder, at: &Offset, size: u64) -> Option<Offset> {
        if self.is_same() {
            return Some(at.clone());
        }
        let (element, start, inside) = match &self.form {
            Form::Array(element) if at.steps_by(element.plain_size) => {
                let stride = element.plain_size;
                (&**element, at.restride(stride, element.row_stride()), at.remainder(stride))
            }
            _ => match at.as_constant() {
                Some(offset) => (self, Offset::constant(0), offset as u64),
                None if size > self.unit_size || !at.is_aligned(size) => return None,
                None => {
                    let bytes = at.bytes(builder);
                    return Some(Offset::computed(self.compute(builder, bytes), size));
                }
            },
        };
        Some(start.plus(element.locate_constant(inside, size)?))
    }

    fn locate_constant(&self, offset: u64, size: u64) -> Option<u64> {
        let (part, start, inside) = match &self.form {
            Form::Same => {
                let is_adjacent = offset.saturating_add(size) <= self.plain_size || size <= self.unit_size;
                return is_adjacent.then_some(offset);
            }
            Form::Array(element) => {
                (element, (offset / element.plain_size).wrapping_mul(element.row_stride()), offset % element.plain_size)
            }
            Form::Struct(fields) => {
                let field = fields.get(fields.partition_point(|field| field.plain_offset <= offset).checked_sub(1)?)?;
                (&field.packing, field.packed_offset, offset - field.plain_offset)
            }
        };
        Some(start.wrapping_add(part.locate_constant(inside, size)?))
    }

    /// Translates an offset at run time, where not even the field is known beforehand.
    fn compute(&self, builder: &mut Builder, offset: Value) -> Value {
        match &self.form {
            Form::Same => offset,
            Form::Array(element) => {
                let index = builder.binary_int(BinOp::UDiv, offset, element.plain_size as i64);
                let inside = builder.binary_int(BinOp::URem, offset, element.plain_size as i64);
                let start = builder.binary_int(BinOp::Mul, index, element.row_stride() as i64);
                let inside = element.compute(builder, inside);
                builder.binary(BinOp::Add, start, inside)
            }
            Form::Struct(fields) => {
                let mut located = None;
                for field in fields {
                    // The caller reports a module that has grown too large.
                    if builder.check_growth(0).is_err() {
                        break;
                    }
                    located = Some(field.compute(builder, offset, located));
                }
                located.unwrap_or(offset)
            }
        }
    }
}

impl Field {
    /// Translates an offset that is in this field or after it, and otherwise gives `earlier`.
    fn compute(&self, builder: &mut Builder, offset: Value, earlier: Option<Value>) -> Value {
        let start = builder.const_i32(self.plain_offset as u32);
        let inside = builder.binary(BinOp::Sub, offset, start);
        let inside = self.packing.compute(builder, inside);
        let here = builder.binary_int(BinOp::Add, inside, self.packed_offset as i64);
        earlier.map_or(here, |earlier| {
            let is_here = builder.icmp(IntPredicate::Uge, offset, start);
            builder.select(is_here, here, earlier)
        })
    }
}
