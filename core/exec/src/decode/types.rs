//! The scalars in a type, and where they lie in memory and in a constant buffer.

use std::rc::Rc;

use dixel_ir::{Module, Type, TypeId, Value};

use super::{Decoder, malformed};
use crate::error::{Error, Result};
use crate::scalar::{Float, Kind};

const ROW_BYTES: u32 = 16;

/// A scalar at a byte offset, or a vector whose lanes are not whole bytes.
#[derive(Clone, Copy)]
pub struct Piece {
    pub offset: u32,
    pub kind: Kind,
    pub lanes: u32,
}

pub struct Extent {
    /// The distance between two elements in an array of the type.
    pub size: u64,
    pub field_offsets: Vec<u64>,
    has_layout: bool,
}

/// The struct in a `dx.Layout` type, its size in a constant buffer, and its fields' offsets there.
pub fn as_layout(module: &Module, ty: TypeId) -> Option<(TypeId, u32, &[u32])> {
    let target = module.types.as_target(ty).filter(|target| &*target.name == "dx.Layout")?;
    let (&size, offsets) = target.ints.split_first()?;
    Some((*target.types.first()?, size, offsets))
}

/// The kind of a scalar, or of a vector's lanes.
pub fn kind(module: &Module, ty: TypeId) -> Result<Kind> {
    match module.types[module.types.scalar(ty)] {
        Type::Int(bits @ 1..=128) => Ok(Kind::Int(bits as u8)),
        Type::Half => Ok(Kind::Float(Float::Half)),
        Type::Float => Ok(Kind::Float(Float::Single)),
        Type::Double => Ok(Kind::Float(Float::Double)),
        Type::Ptr(_) | Type::Target(_) => Ok(Kind::WORD),
        Type::BFloat => Err(Error::unsupported("bfloat values")),
        _ => Err(malformed()),
    }
}

impl Decoder<'_> {
    pub fn kind(&self, ty: TypeId) -> Result<Kind> {
        kind(self.module, ty)
    }

    pub fn kind_of(&self, value: Value) -> Result<Kind> {
        self.kind(self.module.type_of(value))
    }

    /// The data layout's sizes, except that clang 21 addresses a `dx.Layout` as the struct within it.
    pub fn extent(&mut self, ty: TypeId) -> Rc<Extent> {
        if let Some(extent) = self.extents.get(&ty) {
            return extent.clone();
        }
        let types = &self.module.types;
        let plain =
            Extent { size: types.alloc_size(ty), field_offsets: types.field_offsets(ty).into(), has_layout: false };
        let extent = match (&types[ty], as_layout(self.module, ty)) {
            (_, Some((inner, ..))) => {
                let inner = self.extent(inner);
                Extent { size: inner.size, field_offsets: inner.field_offsets.clone(), has_layout: true }
            }
            (&Type::Array { element, len }, _) if self.extent(element).has_layout => {
                Extent { size: self.extent(element).size.saturating_mul(len), has_layout: true, ..plain }
            }
            (Type::Struct(record), _) if record.fields.iter().any(|&field| self.extent(field).has_layout) => {
                let mut packed = Extent { size: 0, field_offsets: Vec::new(), has_layout: true };
                for &field in &record.fields {
                    packed.field_offsets.push(packed.size);
                    packed.size = packed.size.saturating_add(self.extent(field).size);
                }
                packed
            }
            _ => plain,
        };
        self.extents.entry(ty).or_insert(Rc::new(extent)).clone()
    }

    pub fn size(&mut self, ty: TypeId) -> Result<u32> {
        u32::try_from(self.extent(ty).size).map_err(|_| Error::out_of_memory())
    }

    /// The type and byte offset of an aggregate's element.
    pub fn element(&mut self, ty: TypeId, index: u64) -> Result<(TypeId, u32)> {
        let inner = as_layout(self.module, ty).map_or(ty, |layout| layout.0);
        let element = self.module.types.element(inner, index).ok_or_else(malformed)?;
        let offset = match self.extent(inner).field_offsets.get(index as usize) {
            Some(&offset) => offset,
            None => self.extent(element).size.wrapping_mul(index),
        };
        Ok((element, offset as u32))
    }

    pub fn pieces(&mut self, ty: TypeId) -> Result<Rc<[Piece]>> {
        if let Some(pieces) = self.pieces.get(&ty) {
            return Ok(pieces.clone());
        }
        let types = &self.module.types;
        let inner = as_layout(self.module, ty).map_or(ty, |layout| layout.0);
        let mut pieces = Vec::new();
        if types.is_aggregate(inner) {
            self.size(ty)?;
            for index in 0..types.element_count(inner).unwrap_or(0) {
                let (element, start) = self.element(inner, index)?;
                let parts = self.pieces(element)?;
                self.spend(1 + parts.len() as u64)?;
                pieces.extend(parts.iter().map(|&part| Piece { offset: start + part.offset, ..part }));
            }
        } else if ty != TypeId::VOID {
            let (kind, lanes) = (self.kind(ty)?, types.lanes(ty).unwrap_or(1));
            self.spend(lanes.into())?;
            match kind.bits() % 8 {
                0 => pieces.extend((0..lanes).map(|lane| Piece { offset: lane * kind.bytes(), kind, lanes: 1 })),
                _ => pieces.push(Piece { offset: 0, kind, lanes }),
            }
        }
        Ok(self.pieces.entry(ty).or_insert(pieces.into()).clone())
    }

    /// The kind of each scalar in a value of this type.
    pub fn kinds(&mut self, ty: TypeId) -> Result<Vec<Kind>> {
        let pieces = self.pieces(ty)?;
        self.spend(pieces.iter().map(|piece| u64::from(piece.lanes)).sum())?;
        Ok(pieces.iter().flat_map(|piece| std::iter::repeat_n(piece.kind, piece.lanes as usize)).collect())
    }

    /// For each byte of a type as pointers count them, where it lies in a constant buffer if the type is at `start`.
    /// Also the offset at which the type ends there.
    pub fn cbuffer_offsets(&mut self, ty: TypeId, start: u32) -> Result<(Vec<u32>, u32)> {
        let size = self.size(ty)?;
        self.spend(1 + u64::from(size))?;
        let mut offsets: Vec<u32> = (0..size).map(|byte| start.wrapping_add(byte)).collect();
        let mut place = |decoder: &mut Self, index: u64, at: u32| {
            let (element, offset) = decoder.element(ty, index)?;
            let (placed, end) = decoder.cbuffer_offsets(element, at)?;
            offsets.iter_mut().skip(offset as usize).zip(placed).for_each(|(byte, placed)| *byte = placed);
            Ok::<_, Error>(end)
        };
        let types = &self.module.types;
        let mut end = start.wrapping_add(types.store_size(ty) as u32);
        if let Some((_, size, field_offsets)) = as_layout(self.module, ty) {
            for (index, &offset) in (0..).zip(field_offsets) {
                place(self, index, start.wrapping_add(offset))?;
            }
            end = start.wrapping_add(size);
        } else if let Type::Array { len, .. } = types[ty] {
            end = start;
            for index in 0..len {
                let row = end.wrapping_sub(start).checked_next_multiple_of(ROW_BYTES).ok_or_else(malformed)?;
                end = place(self, index, start.wrapping_add(row))?;
            }
        }
        Ok((offsets, end))
    }
}
