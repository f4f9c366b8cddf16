//! `memcpy`, `memmove` and `memset`, cut into the scalars and vectors that a resource holds.

use std::ops::Range;

use dixel_ir::{
    Align, AttrKind, Attribute, BinOp, Builder, Diagnostic, Flags, InstId, Intrinsic, Module, Type, TypeId, Types,
    Value, limits,
};

use super::Offset;

pub(crate) fn is_copy(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::Memcpy | Intrinsic::MemcpyInline | Intrinsic::Memmove)
}

pub(crate) fn is_transfer(intrinsic: Intrinsic) -> bool {
    is_copy(intrinsic) || matches!(intrinsic, Intrinsic::Memset | Intrinsic::MemsetInline)
}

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
    transfer: InstId,
    object: TypeId,
    at: &Offset,
    padding: Padding,
) -> Result<Vec<Piece>, Diagnostic> {
    let length = module
        .as_u64(module.operand(transfer, 2))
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

/// The alignment that `transfer` promises for one of its pointers.
pub(crate) fn pointer_align(module: &Module, transfer: InstId, operand: usize) -> Align {
    let attributes = module.call_info(transfer).map(|call| module.attributes[call.attributes].param(operand));
    match attributes.and_then(|set| module.attributes.find(set, AttrKind::Alignment)) {
        Some(&Attribute::Int(_, bytes)) => Align::of(bytes),
        _ => Align::of(1),
    }
}

/// A pointer to `piece` from one of `transfer`'s pointers, and its alignment.
pub(crate) fn piece_pointer(builder: &mut Builder, transfer: InstId, operand: usize, piece: Piece) -> (Value, Align) {
    let (pointer, offset) = (builder.operand(transfer, operand), builder.const_i32(piece.offset as u32));
    let natural = Align::of(builder.types.abi_align(piece.ty));
    let align = pointer_align(builder, transfer, operand).at_offset(piece.offset).min(natural);
    (builder.with_flags(Flags::INBOUNDS).gep(TypeId::I8, pointer, &[offset]), align)
}

/// Replaces `transfer` with loads and stores. All loads come first, as the two sides may overlap.
pub(crate) fn expand(module: &mut Module, transfer: InstId, pieces: &[Piece]) -> Result<(), Diagnostic> {
    module.check_growth(4 * pieces.len() as u64)?;
    let copies = module.called_intrinsic(transfer).is_some_and(is_copy);
    let builder = &mut Builder::before(module, transfer);
    let mut values = Vec::with_capacity(pieces.len());
    for &piece in pieces {
        values.push(if copies {
            let (source, align) = piece_pointer(builder, transfer, 1, piece);
            builder.load(piece.ty, source, Some(align)).into()
        } else {
            repeat_byte(builder, builder.operand(transfer, 1), piece.ty)
        });
    }
    for (&piece, value) in pieces.iter().zip(values) {
        let (destination, align) = piece_pointer(builder, transfer, 0, piece);
        builder.store(value, destination, Some(align));
    }
    builder.erase(transfer);
    Ok(())
}

/// The scalar or vector that has `byte` in each of its bytes.
fn repeat_byte(builder: &mut Builder, byte: Value, ty: TypeId) -> Value {
    let (scalar, lanes) = (builder.types.scalar(ty), builder.types.lanes(ty));
    let bits = builder.types.bit_size(scalar) as u32;
    let integer = builder.types.int(bits);
    let widened = builder.resize(byte, integer, false);
    let repeated = builder.binary_int(BinOp::Mul, widened, 0x0101_0101_0101_0101);
    let lane = builder.bitcast(repeated, scalar);
    let Some(lanes) = lanes else { return lane };
    let empty = builder.poison(ty);
    (0..lanes).fold(empty, |vector, index| builder.insert_lane(vector, lane, index))
}
