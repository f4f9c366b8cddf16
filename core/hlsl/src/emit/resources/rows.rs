//! Places in constant and texture buffers, which are read in rows of 16 bytes.

use dixel_ir::{self as ir, BinOp, Intrinsic, Value};

use super::offset::{Offset, Reads, line_and_place};
use crate::emit::Emitter;
use crate::emit::place::Place;
use crate::emit::types::scalar_type;
use crate::emit::values::Lanes;
use crate::layout::{self, Packing, ROW};
use crate::types::Scalar;

/// One access to a buffer.
struct Rows {
    handle: Value,
    is_texture: bool,
    scalar: Scalar,
    reads: Reads,
}

impl Emitter<'_> {
    /// Reads a place whose root is `base` bytes into a buffer.
    pub(in crate::emit) fn load_rows(&mut self, handle: Value, is_texture: bool, base: u64, place: &Place) -> Value {
        let (scalar, lines) = (self.numeric(place.whole).0, self.lines_of(place, Packing::Rows));
        let mut start = self.offset_of(place, Packing::Rows);
        start.constant = start.constant.wrapping_add(base);
        let mut rows = Rows { handle, is_texture, scalar: layout::stored_scalar(scalar), reads: Reads::default() };
        let mut lanes = Lanes::new();
        for lane in self.lanes_of(place) {
            let (line, within) = line_and_place(lines, lane);
            let line = self.advance(&start, line, lines.stride);
            let mut read = |this: &mut Self, within: u64| {
                let constant = line.constant.wrapping_add(within * lines.lane_size);
                this.read_lane(&mut rows, &Offset { constant, ..line.clone() })
            };
            lanes.push(match self.ir.as_u64(within) {
                Some(within) => read(self, within),
                None => {
                    let all: Lanes = (0..lines.lanes.into()).map(|within| read(self, within)).collect();
                    let line = self.gather(&all);
                    if all.len() == 1 { line } else { self.ir.extract_element(line, within) }
                }
            });
        }
        let value = self.gather(&lanes);
        let value = self.convert(value, rows.scalar, scalar);
        let name = self.name_of(place);
        self.ir.set_name(value, &name);
        value
    }

    fn read_lane(&mut self, rows: &mut Rows, offset: &Offset) -> Value {
        let (ty, size, within) = (scalar_type(rows.scalar), layout::scalar_size(rows.scalar), offset.constant % ROW);
        let (handle, is_texture) = (rows.handle, rows.is_texture);
        let row = rows.reads.get_or_read(Offset { constant: offset.constant - within, ..offset.clone() }, |start| {
            let args = [handle, self.in_units(start, ROW)];
            if is_texture {
                let words = self.ir.types.vector(ir::TypeId::I32, 4);
                return self.load_with_status(Intrinsic::DxResourceLoadTypedbuffer, words, &args, "row");
            }
            let intrinsic = match size {
                2 => Intrinsic::DxResourceLoadCbufferrow8,
                4 => Intrinsic::DxResourceLoadCbufferrow4,
                _ => Intrinsic::DxResourceLoadCbufferrow2,
            };
            let result = self.ir.types.literal_struct(&[ty; 8][..(ROW / size) as usize], false);
            self.ir.named("row").call_intrinsic(intrinsic, result, &args).into()
        });
        if is_texture {
            self.cut_from_words(row, within as u32, ty)
        } else {
            self.ir.extract_value(row, &[(within / size) as u32])
        }
    }

    /// The number that starts at a byte of a vector of four words.
    fn cut_from_words(&mut self, words: Value, byte: u32, ty: ir::TypeId) -> Value {
        let low = self.ir.extract_lane(words, byte / 4);
        let bits = match ty {
            ir::TypeId::HALF | ir::TypeId::I16 => {
                let moved = self.shifted(BinOp::LShr, low, byte % 4 * 8);
                self.ir.resize(moved, ir::TypeId::I16, false)
            }
            ir::TypeId::DOUBLE | ir::TypeId::I64 => {
                let high = self.ir.extract_lane(words, (byte / 4 + 1) % 4);
                if ty == ir::TypeId::DOUBLE {
                    return self.ir.call_intrinsic(Intrinsic::DxAsdouble, ty, &[low, high]).into();
                }
                let [low, high] = [low, high].map(|word| self.ir.resize(word, ty, false));
                let high = self.shifted(BinOp::Shl, high, 32);
                self.ir.binary(BinOp::Or, low, high)
            }
            _ => low,
        };
        self.ir.bitcast(bits, ty)
    }
}
