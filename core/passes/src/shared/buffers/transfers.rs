//! `memcpy`, `memmove` and `memset`, cut into the scalars and vectors that a resource holds.

use std::ops::Range;

use dixel_ir::{Align, Builder, Diagnostic, Flags, Module, Type, TypeId, Types, Value, limits};

use super::Offset;
use crate::shared::transfers::Transfer;

/// A scalar or a vector, so many bytes after the start of a transfer.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub offset: u64,
    pub ty: TypeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Padding {
    Moved,
    Skipped,
}

/// Cuts the bytes of `transfer` along the fields of `object`, in which it starts `at` an offset.
pub(crate) fn cut(
    module: &Module,
    transfer: &Transfer,
    object: TypeId,
    at: &Offset,
    padding: Padding,
) -> Result<Vec<Piece>, Diagnostic> {
    let length = module
        .as_u64(transfer.length)
        .ok_or_else(|| Diagnostic::error("a copy or fill that involves a resource must have a constant length"))?;
    limits::check_expansion("a copy or fill", length / 4)?;
    // An index that is not constant is taken as 0. That can only make the pieces' types less fitting.
    let start = at.remainder(module.types.alloc_size(object).clamp(1, u32::MAX.into()));
    let padding = if at.as_constant() == Some(start as i64) { padding } else { Padding::Moved };
    let mut cutter =
        Cutter { types: &module.types, range: start..start + length, padding, done: start, pieces: Vec::new() };
    cutter.visit(object, 0);
    cutter.pass_padding(start + length);
    Ok(cutter.pieces)
}

struct Cutter<'t> {
    types: &'t Types,
    range: Range<u64>,
    padding: Padding,
    /// Where the last piece ends.
    done: u64,
    pieces: Vec<Piece>,
}

impl Cutter<'_> {
    fn visit(&mut self, ty: TypeId, start: u64) {
        let types = self.types;
        let end = start.saturating_add(types.store_size(ty));
        if end <= self.range.start || self.range.end <= start || start == end {
            return;
        }
        let is_covered = self.range.start <= start && end <= self.range.end;
        match types[ty] {
            Type::Struct(ref record) => {
                let offsets = types.field_offsets(ty);
                let fields = record.fields.iter().zip(offsets);
                fields.for_each(|(&field, &offset)| self.visit(field, start.saturating_add(offset)));
            }
            Type::Array { element, len } if element != TypeId::I8 => {
                self.visit_elements(element, types.alloc_size(element), len, start);
            }
            _ if is_covered && super::medium::lane_size(types, ty).is_some() => {
                self.pass_padding(start);
                self.push(ty);
            }
            Type::Vector { element, len }
                if types.bit_size(element) >= 16 && types.bit_size(element).is_multiple_of(8) =>
            {
                self.visit_elements(element, types.store_size(element), len.into(), start);
            }
            _ => {
                self.pass_padding(start);
                self.fill(end.min(self.range.end));
            }
        }
    }

    fn visit_elements(&mut self, element: TypeId, stride: u64, count: u64, start: u64) {
        let first = self.range.start.saturating_sub(start) / stride;
        for index in first..count.min((self.range.end - start).div_ceil(stride)) {
            self.visit(element, start + index * stride);
        }
    }

    fn pass_padding(&mut self, end: u64) {
        match self.padding {
            Padding::Moved => self.fill(end),
            Padding::Skipped => self.done = self.done.max(end),
        }
    }

    /// Covers the bytes up to `end` with the widest integers that are aligned.
    fn fill(&mut self, end: u64) {
        while self.done < end {
            self.push(match Align::of(self.done).bytes().min(end - self.done) {
                4.. => TypeId::I32,
                2.. => TypeId::I16,
                _ => TypeId::I8,
            });
        }
    }

    fn push(&mut self, ty: TypeId) {
        self.pieces.push(Piece { offset: self.done - self.range.start, ty });
        self.done += self.types.store_size(ty);
    }
}

impl Piece {
    /// A pointer to the piece from one of a transfer's ends, and its alignment.
    pub fn pointer(self, builder: &mut Builder, (start, align): (Value, Align)) -> (Value, Align) {
        let offset = builder.const_i32(self.offset as u32);
        let align = align.at_offset(self.offset).min(Align::of(builder.types.abi_align(self.ty)));
        (builder.with_flags(Flags::INBOUNDS).gep(TypeId::I8, start, &[offset]), align)
    }
}

/// Emits the loads and stores of `transfer`. All loads come first, as two resources may share their memory.
pub(crate) fn expand(builder: &mut Builder, transfer: &Transfer, pieces: &[Piece]) -> Result<(), Diagnostic> {
    builder.check_growth(4 * pieces.len() as u64)?;
    transfer.reading_first().expand(
        builder,
        pieces.iter().map(|&piece| (piece.ty, piece)),
        |builder, piece| {
            let (source, align) = piece.pointer(builder, transfer.source);
            builder.load(piece.ty, source, Some(align)).into()
        },
        |builder, piece, value| {
            let (target, align) = piece.pointer(builder, transfer.target);
            builder.store(value, target, Some(align));
        },
    );
    Ok(())
}
