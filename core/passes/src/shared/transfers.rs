//! `memcpy`, `memmove` and `memset`: one view of them, and their expansion into loads and stores.

use dixel_ir::{Align, AttrKind, Attribute, BinOp, Builder, InstId, Intrinsic, Module, TypeId, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TransferKind {
    Copy,
    /// A copy whose two ends may overlap.
    Move,
    Fill,
}

impl TransferKind {
    fn of(intrinsic: Intrinsic) -> Option<Self> {
        match intrinsic {
            Intrinsic::Memcpy | Intrinsic::MemcpyInline => Some(Self::Copy),
            Intrinsic::Memmove => Some(Self::Move),
            Intrinsic::Memset | Intrinsic::MemsetInline => Some(Self::Fill),
            _ => None,
        }
    }
}

pub(crate) fn is_transfer(intrinsic: Intrinsic) -> bool {
    TransferKind::of(intrinsic).is_some()
}

pub(crate) fn is_copy(intrinsic: Intrinsic) -> bool {
    TransferKind::of(intrinsic).is_some_and(|kind| kind != TransferKind::Fill)
}

/// A call of `memcpy`, `memmove` or `memset`. Each pointer comes with the alignment that the call promises for it.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub kind: TransferKind,
    pub target: (Value, Align),
    /// The pointer to copy from, or the byte to fill with.
    pub source: (Value, Align),
    pub length: Value,
}

impl Transfer {
    pub fn of(module: &Module, inst: InstId) -> Option<Self> {
        let kind = TransferKind::of(module.called_intrinsic(inst)?)?;
        let attributes = &module.attributes[module.call_info(inst)?.attributes];
        let [target, source] =
            [0, 1].map(|place| match module.attributes.find(attributes.param(place), AttrKind::Alignment) {
                Some(&Attribute::Int(_, bytes)) => (module.operand(inst, place), Align::of(bytes)),
                _ => (module.operand(inst, place), Align::of(1)),
            });
        Some(Self { kind, target, source, length: module.operand(inst, 2) })
    }

    pub fn pointers(&self) -> impl Iterator<Item = (Value, Align)> + use<> {
        [Some(self.target), (self.kind != TransferKind::Fill).then_some(self.source)].into_iter().flatten()
    }

    /// The same transfer, expanded with every load ahead of the first store.
    #[must_use]
    pub fn reading_first(self) -> Self {
        Self { kind: if self.kind == TransferKind::Copy { TransferKind::Move } else { self.kind }, ..self }
    }

    /// Moves each piece, which is a number or vector of the given type. The caller says how memory is reached.
    pub fn expand<Piece: Copy>(
        &self,
        builder: &mut Builder,
        pieces: impl IntoIterator<Item = (TypeId, Piece)>,
        load: impl Fn(&mut Builder, Piece) -> Value,
        store: impl Fn(&mut Builder, Piece, Value),
    ) {
        let (mut fill, mut waiting) = (None, Vec::new());
        for (ty, piece) in pieces {
            let value = if self.kind == TransferKind::Fill {
                let known = fill.filter(|&fill| builder.type_of(fill) == ty);
                *fill.insert(known.unwrap_or_else(|| repeat_byte(builder, self.source.0, ty)))
            } else {
                load(builder, piece)
            };
            match self.kind {
                TransferKind::Move => waiting.push((piece, value)),
                _ => store(builder, piece, value),
            }
        }
        waiting.into_iter().for_each(|(piece, value)| store(builder, piece, value));
    }
}

/// The number or vector that has `byte` in each of its bytes.
pub(crate) fn repeat_byte(builder: &mut Builder, byte: Value, ty: TypeId) -> Value {
    let scalar = builder.types.scalar(ty);
    let width = builder.types.bit_size(scalar) as u32;
    let (exact, wide) = (builder.types.int(width), builder.types.int(width.next_power_of_two().max(32)));
    let (byte, ones) = (builder.resize(byte, wide, false), builder.const_bits(wide, u128::MAX / 0xff));
    let bytes = builder.binary(BinOp::Mul, byte, ones);
    let bits = builder.resize(bytes, exact, false);
    let lane = builder.bitcast(bits, scalar);
    let Some(lanes) = builder.types.lanes(ty) else { return lane };
    let empty = builder.poison(ty);
    (0..lanes).fold(empty, |vector, index| builder.insert_lane(vector, lane, index))
}
