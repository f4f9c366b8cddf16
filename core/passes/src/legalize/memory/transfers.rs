//! `memcpy`, `memmove` and `memset`: short ones are unrolled, and the others become loops.

use dixel_ir::{BinOp, Builder, Flags, InstId, IntPredicate, TypeId, Value};

use super::cells::{Location, Place};
use super::pointers::Pointers;
use super::values::{self, from_bits, to_bits};
use crate::shared::alignment::known_factor;
use crate::shared::control;
use crate::shared::sums::add_up;
use crate::shared::transfers::{Transfer, TransferKind, repeat_byte};

/// The most chunks that are moved without a loop.
const LONGEST_UNROLLED: u64 = 64;

/// What is moved in one step: a number of type `ty`, or only its low bytes if it is wider than `bytes`.
#[derive(Clone, Copy)]
struct Chunk {
    ty: TypeId,
    bytes: u64,
}

impl Chunk {
    /// The larger of the cells at the two ends.
    fn fitting<'a>(ends: impl Iterator<Item = &'a Location>) -> Self {
        let cells = ends.filter_map(Location::bank).map(|bank| Self { ty: bank.cell, bytes: bank.cell_bytes });
        cells.max_by_key(|chunk| chunk.bytes).unwrap_or(Self { ty: TypeId::I32, bytes: 4 })
    }

    fn at_most(self, bytes: u64) -> Self {
        if bytes >= self.bytes { self } else { Self { ty: TypeId::I32, bytes: bytes.min(4) } }
    }

    fn load(self, builder: &mut Builder, place: &Place) -> Value {
        match place {
            _ if builder.types.store_size(self.ty) == self.bytes => values::load(builder, place, self.ty),
            Place::InBank(cursor) => cursor.load_bytes(builder, self.bytes, self.ty),
            _ => {
                let narrow = builder.types.int(self.bytes as u32 * 8);
                let loaded = values::load(builder, place, narrow);
                to_bits(builder, loaded, self.ty)
            }
        }
    }

    fn store(self, builder: &mut Builder, place: &Place, value: Value) {
        match place {
            _ if builder.types.store_size(self.ty) == self.bytes => values::store(builder, place, value),
            Place::InBank(cursor) => cursor.store_bytes(builder, self.bytes, value),
            _ => {
                let narrow = builder.types.int(self.bytes as u32 * 8);
                let value = from_bits(builder, value, narrow);
                values::store(builder, place, value);
            }
        }
    }
}

pub(super) fn rewrite(builder: &mut Builder, pointers: &mut Pointers, call: InstId) {
    let Some(transfer) = Transfer::of(builder, call) else { return };
    let ends: Vec<_> = transfer.pointers().map(|(pointer, align)| pointers.target(builder, pointer, align)).collect();
    ends[0].for_each_bank(builder, &mut |builder, target| match ends.get(1) {
        Some(source) => {
            source.for_each_bank(builder, &mut |builder, source| expand(builder, &transfer, target, Some(source)))
        }
        None => expand(builder, &transfer, target, None),
    });
}

fn expand(builder: &mut Builder, transfer: &Transfer, target: &Location, source: Option<&Location>) -> Option<Value> {
    let chunk = Chunk::fitting([target].into_iter().chain(source));
    match builder.as_u64(transfer.length).filter(|length| length / chunk.bytes <= LONGEST_UNROLLED) {
        Some(0) => {}
        Some(length) => unroll(builder, transfer, target, source, chunk, length),
        None => {
            let chunk = chunk.at_most(known_factor(builder, transfer.length).bytes());
            run_loop(builder, transfer, target, source, chunk);
        }
    }
    None
}

fn unroll(
    builder: &mut Builder,
    transfer: &Transfer,
    target: &Location,
    source: Option<&Location>,
    chunk: Chunk,
    length: u64,
) {
    let (target, source) =
        (target.place(builder, Flags::empty()), source.map(|source| source.place(builder, Flags::empty())));
    let mut done = 0;
    let chunks = std::iter::from_fn(|| {
        let (chunk, offset) = ((done < length).then(|| chunk.at_most(length - done))?, done);
        done += chunk.bytes;
        Some((chunk.ty, (chunk, offset)))
    });
    transfer.expand(
        builder,
        chunks,
        |builder, (chunk, offset)| chunk.load(builder, &source.unwrap_or(Place::Nowhere).at(offset)),
        |builder, (chunk, offset), value| chunk.store(builder, &target.at(offset), value),
    );
}

fn run_loop(builder: &mut Builder, transfer: &Transfer, target: &Location, source: Option<&Location>, chunk: Chunk) {
    let length = builder.resize(transfer.length, TypeId::I32, false);
    let count = builder.binary_int(BinOp::LShr, length, chunk.bytes.trailing_zeros().into());
    let backwards =
        source.filter(|_| transfer.kind == TransferKind::Move).and_then(|source| lies_after(builder, target, source));
    let fill = source.is_none().then(|| repeat_byte(builder, transfer.source.0, chunk.ty));
    control::count_up(builder, count, &mut |builder, step| {
        let index = backwards.map_or(step, |backwards| {
            let remaining = builder.binary(BinOp::Sub, count, step);
            let from_end = builder.binary_int(BinOp::Sub, remaining, 1);
            builder.select(backwards, from_end, step)
        });
        let place = |builder: &mut Builder, end: &Location| {
            end.advanced(builder, index, chunk.bytes).place(builder, Flags::empty())
        };
        let loaded = source.map(|source| {
            let from = place(builder, source);
            chunk.load(builder, &from)
        });
        if let Some(value) = loaded.or(fill) {
            let to = place(builder, target);
            chunk.store(builder, &to, value);
        }
    });
}

/// Whether `target` comes after `source`, if both are in one bank.
fn lies_after(builder: &mut Builder, target: &Location, source: &Location) -> Option<Value> {
    let (Location::InBank { bank, address: to, .. }, Location::InBank { bank: other, address: from, .. }) =
        (target, source)
    else {
        return None;
    };
    if bank.storage != other.storage {
        return None;
    }
    let [to, from] = [to, from].map(|end| add_up(builder, &end.terms, end.offset));
    Some(builder.icmp(IntPredicate::Sgt, to, from))
}
