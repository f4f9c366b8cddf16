//! Reading and writing any run of bytes in a bank, through the cells that hold them.

use dixel_ir::analysis::address::{Address, Term};
use dixel_ir::{Align, Atomic, AtomicOrdering, BinOp, Builder, Flags, Op, RmwOp, SyncScope, TypeId, Value};
use smallvec::SmallVec;

use super::bank::Bank;
use crate::shared::sums::{add, add_constant, sum_of};

/// Where a pointer leads.
#[derive(Clone)]
pub(super) enum Location {
    /// `known` is the alignment of the address's terms, and `claimed` that of the whole as the instruction gives it.
    InBank { bank: Bank, address: Address, known: Align, claimed: Align },
    /// The other end of a copy, in memory that is not rewritten.
    Foreign { pointer: Value, align: Align },
    /// Through a null pointer. Loads give zero, and stores do nothing.
    Nowhere,
}

/// A location whose variable part has been computed.
#[derive(Clone, Copy)]
pub(super) enum Place {
    InBank(Cursor),
    Foreign { pointer: Value, align: Align, offset: i64 },
    Nowhere,
}

/// The byte at `whole_cells * cell_bytes + odd_bytes + offset` in a bank.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub bank: Bank,
    whole_cells: Option<Value>,
    odd_bytes: Option<Value>,
    offset: i64,
    /// Bytes lie in one cell unless their offsets are on both sides of a multiple of this.
    run: u64,
    flags: Flags,
}

/// One cell, and where in it some bytes start.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub address: Value,
    /// In bits, as an integer of the cell's width.
    shift: Value,
}

fn shift(builder: &mut Builder, op: BinOp, value: Value, bits: Value) -> Value {
    if builder.is_zero(bits) { value } else { builder.binary(op, value, bits) }
}

fn shift_bytes(builder: &mut Builder, op: BinOp, value: Value, bytes: u64) -> Value {
    if bytes == 0 { value } else { builder.binary_int(op, value, bytes as i64 * 8) }
}

/// Ones in the low `bytes` bytes, of which there are at most eight.
fn byte_mask(builder: &mut Builder, ty: TypeId, bytes: u64) -> Value {
    builder.const_bits(ty, (1 << (8 * bytes)) - 1)
}

impl Location {
    /// The location `index * stride` bytes further on.
    pub fn advanced(&self, builder: &mut Builder, index: Value, stride: u64) -> Self {
        match self.clone() {
            Self::InBank { bank, mut address, known, claimed } => {
                address.add_term(index, stride as i64);
                Self::InBank { bank, address, known: known.at_offset(stride), claimed: claimed.at_offset(stride) }
            }
            Self::Foreign { pointer, align } => {
                let bytes = builder.binary_int(BinOp::Mul, index, stride as i64);
                Self::Foreign { pointer: builder.gep(TypeId::I8, pointer, &[bytes]), align: align.at_offset(stride) }
            }
            Self::Nowhere => Self::Nowhere,
        }
    }

    pub fn bank(&self) -> Option<&Bank> {
        match self {
            Self::InBank { bank, .. } => Some(bank),
            _ => None,
        }
    }

    pub fn place(&self, builder: &mut Builder, flags: Flags) -> Place {
        match *self {
            Self::InBank { bank, ref address, known, claimed } => {
                Place::InBank(Cursor::new(builder, bank, address, known, claimed, flags))
            }
            Self::Foreign { pointer, align } => Place::Foreign { pointer, align, offset: 0 },
            Self::Nowhere => Place::Nowhere,
        }
    }
}

impl Place {
    #[must_use]
    pub fn at(&self, bytes: u64) -> Self {
        let mut place = *self;
        if let Self::InBank(Cursor { offset, .. }) | Self::Foreign { offset, .. } = &mut place {
            *offset = offset.wrapping_add(bytes as i64);
        }
        place
    }
}

/// Addressing.
impl Cursor {
    fn new(builder: &mut Builder, bank: Bank, address: &Address, known: Align, claimed: Align, flags: Flags) -> Self {
        let size = bank.cell_bytes as i64;
        let (mut whole, odd): (SmallVec<[Term; 2]>, SmallVec<[Term; 2]>) =
            address.terms.iter().copied().partition(|term| term.stride % size == 0);
        whole.iter_mut().for_each(|term| term.stride /= size);
        let (mut whole_cells, mut odd_bytes) = (sum_of(builder, &whole), sum_of(builder, &odd));
        let (mut offset, mut run) = (i64::from(address.offset as i32), bank.cell_bytes);
        if let Some(mut bytes) = odd_bytes {
            run = run.min(known.max(claimed).bytes());
            if known.bytes() < run {
                // Only the sum is known to be aligned.
                let rest = offset.rem_euclid(run as i64);
                (bytes, offset) = (add_constant(builder, odd_bytes, rest), offset - rest);
            }
            odd_bytes = Some(bytes).filter(|_| run < bank.cell_bytes);
            if odd_bytes.is_none() {
                let cells = builder.binary_int(BinOp::AShr, bytes, size.trailing_zeros().into());
                whole_cells = Some(add(builder, whole_cells, cells));
            }
        }
        Self { bank, whole_cells, odd_bytes, offset, run, flags }
    }

    /// The integer type as wide as a cell.
    pub fn bits_type(&self, builder: &mut Builder) -> TypeId {
        let bits = builder.types.bit_size(self.bank.cell) as u32;
        builder.types.int(bits)
    }

    /// Whether `bytes` bytes from here are exactly one cell.
    pub fn is_whole_cell(&self, bytes: u64) -> bool {
        bytes == self.bank.cell_bytes && self.run == bytes && self.offset % bytes as i64 == 0
    }

    /// The cell that holds this byte, or `None` if that is surely outside the bank, which the validator would refuse.
    pub fn cell(&self, builder: &mut Builder) -> Option<Cell> {
        let (size, bits_type) = (self.bank.cell_bytes as i64, self.bits_type(builder));
        let (index, shift) = if self.odd_bytes.is_some() {
            let byte = add_constant(builder, self.odd_bytes, self.offset);
            let cells = builder.binary_int(BinOp::AShr, byte, size.trailing_zeros().into());
            let within = builder.binary_int(BinOp::And, byte, size - 1);
            let shift = builder.binary_int(BinOp::Shl, within, 3);
            (add(builder, self.whole_cells, cells), builder.resize(shift, bits_type, false))
        } else {
            let index = add_constant(builder, self.whole_cells, self.offset.div_euclid(size));
            (index, builder.const_int(bits_type, self.offset.rem_euclid(size) * 8))
        };
        let is_inside = !index.is_constant() || builder.as_u64(index).is_some_and(|index| index < self.bank.len);
        is_inside.then(|| Cell { address: self.bank.cell_address(builder, index), shift })
    }

    /// Cuts `bytes` bytes from here into pieces that each lie in one cell: a cursor, its distance, and its length.
    fn pieces(self, bytes: u64) -> impl Iterator<Item = (Self, u64, u64)> {
        let mut done = 0;
        std::iter::from_fn(move || {
            let cursor = Self { offset: self.offset + done as i64, ..self };
            let length = (self.run - cursor.offset.rem_euclid(self.run as i64) as u64).min(bytes - done);
            done += length;
            (length > 0).then_some((cursor, done - length, length))
        })
    }
}

/// Reading and writing.
impl Cursor {
    pub fn load_cell(&self, builder: &mut Builder, cell: Cell) -> Value {
        builder.with_flags(self.flags).load(self.bank.cell, cell.address, None).into()
    }

    pub fn store_cell(&self, builder: &mut Builder, cell: Cell, value: Value) {
        let value = builder.bitcast(value, self.bank.cell);
        builder.with_flags(self.flags).store(value, cell.address, None);
    }

    /// Reads `bytes` bytes into the low end of an integer of type `carrier`. Its other bits are arbitrary.
    pub fn load_bytes(&self, builder: &mut Builder, bytes: u64, carrier: TypeId) -> Value {
        let bits_type = self.bits_type(builder);
        let mut result = None;
        for (cursor, distance, length) in self.pieces(bytes) {
            let Some(cell) = cursor.cell(builder) else { continue };
            let loaded = self.load_cell(builder, cell);
            let bits = builder.bitcast(loaded, bits_type);
            let mut piece = cell.lower(builder, bits);
            if length < self.bank.cell_bytes && distance + length < bytes {
                let mask = byte_mask(builder, bits_type, length);
                piece = builder.binary(BinOp::And, piece, mask);
            }
            let piece = builder.resize(piece, carrier, false);
            let piece = shift_bytes(builder, BinOp::Shl, piece, distance);
            result = Some(result.map_or(piece, |lower| builder.binary(BinOp::Or, lower, piece)));
        }
        result.unwrap_or_else(|| builder.const_zero(carrier))
    }

    /// Writes the low `bytes` bytes of an integer.
    pub fn store_bytes(&self, builder: &mut Builder, bytes: u64, value: Value) {
        let bits_type = self.bits_type(builder);
        for (cursor, distance, length) in self.pieces(bytes) {
            let Some(cell) = cursor.cell(builder) else { continue };
            let piece = shift_bytes(builder, BinOp::LShr, value, distance);
            let piece = builder.resize(piece, bits_type, false);
            if length == builder.types.store_size(bits_type) {
                self.store_cell(builder, cell, piece);
                continue;
            }
            let raised = cell.raise(builder, piece, length);
            if length == self.bank.cell_bytes {
                self.store_cell(builder, cell, raised);
                continue;
            }
            let others = cell.other_bytes(builder, length);
            if self.bank.is_shared {
                update(builder, RmwOp::And, cell.address, others);
                update(builder, RmwOp::Or, cell.address, raised);
            } else {
                let old = self.load_cell(builder, cell);
                let old = builder.bitcast(old, bits_type);
                let kept = builder.binary(BinOp::And, old, others);
                let merged = builder.binary(BinOp::Or, kept, raised);
                self.store_cell(builder, cell, merged);
            }
        }
    }
}

impl Cell {
    /// Moves the addressed bytes of the cell's contents to its low end.
    pub fn lower(self, builder: &mut Builder, contents: Value) -> Value {
        shift(builder, BinOp::LShr, contents, self.shift)
    }

    /// Moves the low `bytes` bytes of `value` to the addressed ones, and clears the rest.
    pub fn raise(self, builder: &mut Builder, value: Value, bytes: u64) -> Value {
        let mask = byte_mask(builder, builder.type_of(value), bytes);
        let low = builder.binary(BinOp::And, value, mask);
        shift(builder, BinOp::Shl, low, self.shift)
    }

    /// A mask of all but the addressed bytes.
    pub fn other_bytes(self, builder: &mut Builder, bytes: u64) -> Value {
        let mask = byte_mask(builder, builder.type_of(self.shift), bytes);
        let mask = shift(builder, BinOp::Shl, mask, self.shift);
        builder.binary_int(BinOp::Xor, mask, -1)
    }
}

pub(super) const SEQUENTIAL: Atomic = Atomic { ordering: AtomicOrdering::SeqCst, scope: SyncScope::SYSTEM };

fn update(builder: &mut Builder, op: RmwOp, address: Value, operand: Value) {
    let ty = builder.type_of(operand);
    let align = Align::of(builder.types.store_size(ty));
    builder.insert(Op::AtomicRmw { op, align, atomic: SEQUENTIAL }, ty, &[address, operand]);
}
