//! Places in structured and byte-address buffers.

use dixel_ir::{self as ir, Intrinsic, Value};

use super::offset::{Offset, Reads};
use crate::emit::Emitter;
use crate::emit::place::{Place, Root};
use crate::emit::types::scalar_type;
use crate::emit::values::Lanes;
use crate::layout::{self, Packing};

/// The most lanes that one operation moves.
const CHUNK: u64 = 4;

impl Emitter<'_> {
    /// The element and the offset in it, or the byte address and poison.
    pub(in crate::emit) fn raw_coordinates(&mut self, place: &Place, offset: &Offset) -> [Value; 2] {
        let bytes = self.in_units(offset, 1);
        match place.root {
            Root::Raw { kind, index, .. } if kind.is_structured() => [index, bytes],
            Root::Raw { index, .. } => [self.sum(index, bytes), self.ir.poison(ir::TypeId::I32)],
            _ => [bytes; 2],
        }
    }

    /// Components at known places are read with their neighbours, so that the reads of `v.x` and `v.y` are equal.
    pub(in crate::emit) fn load_raw(&mut self, place: &Place) -> Value {
        let (scalar, shape) = self.numeric(place.whole);
        let (start, size) = (self.offset_of(place, Packing::Tight), layout::scalar_size(scalar));
        let stored = layout::stored_scalar(scalar);
        let value = if place.lanes.is_empty() && self.lines_of(place, Packing::Tight).count == 1 {
            self.read_raw(place, &start, scalar_type(stored), shape.lanes().into())
        } else {
            let (mut reads, mut lanes) = (Reads::default(), Lanes::new());
            for lane in self.lanes_of(place) {
                let offset = self.raw_lane_offset(place, lane);
                let number = offset.constant.wrapping_sub(start.constant) / size;
                let (within, count) = match offset.terms == start.terms {
                    true => (number % CHUNK, CHUNK.min(u64::from(shape.lanes()) - number / CHUNK * CHUNK)),
                    false => (0, 1),
                };
                let first = Offset { constant: offset.constant.wrapping_sub(within * size), ..offset };
                let chunk = reads.get_or_read(first, |at| self.read_raw(place, at, scalar_type(stored), count as u32));
                lanes.push(if count == 1 { chunk } else { self.ir.extract_lane(chunk, within as u32) });
            }
            self.gather(&lanes)
        };
        self.convert(value, stored, scalar)
    }

    fn read_raw(&mut self, place: &Place, offset: &Offset, scalar: ir::TypeId, count: u32) -> Value {
        let Root::Raw { handle, .. } = place.root else { return self.poison(place) };
        let ([index, offset], ty) = (self.raw_coordinates(place, offset), self.vector_type(scalar, count));
        let name = self.name_of(place);
        self.load_with_status(Intrinsic::DxResourceLoadRawbuffer, ty, &[handle, index, offset], &name)
    }

    /// Calls a load that gives a value and a status, and takes the value.
    pub(super) fn load_with_status(&mut self, load: Intrinsic, ty: ir::TypeId, args: &[Value], name: &str) -> Value {
        let result = self.ir.types.literal_struct(&[ty, ir::TypeId::I1], false);
        let call = self.ir.named_after(args[0], ".load").call_intrinsic(load, result, args);
        self.ir.named(name).extract_value(call.into(), &[0])
    }

    /// Writes only the components that are meant, in runs of neighbours.
    pub(in crate::emit) fn store_raw(&mut self, place: &Place, value: Value) {
        let scalar = self.numeric(place.whole).0;
        let value = self.convert(value, scalar, layout::stored_scalar(scalar));
        if place.lanes.is_empty() && self.lines_of(place, Packing::Tight).count == 1 {
            let start = self.offset_of(place, Packing::Tight);
            return self.write_raw(place, &start, value);
        }
        let offsets: Vec<Offset> =
            self.lanes_of(place).into_iter().map(|lane| self.raw_lane_offset(place, lane)).collect();
        let mut writes: Vec<(Offset, Value)> = offsets.into_iter().zip(self.lanes(value)).collect();
        writes.sort_by_key(|(offset, _)| offset.constant);
        let size = layout::scalar_size(scalar);
        let runs = writes.chunk_by(|(a, _), (b, _)| a.terms == b.terms && a.constant.wrapping_add(size) == b.constant);
        for run in runs.flat_map(|run| run.chunks(CHUNK as usize)) {
            let value = self.gather(&run.iter().map(|&(_, lane)| lane).collect::<Lanes>());
            self.write_raw(place, &run[0].0, value);
        }
    }

    fn write_raw(&mut self, place: &Place, offset: &Offset, value: Value) {
        let Root::Raw { handle, .. } = place.root else { return };
        let [index, offset] = self.raw_coordinates(place, offset);
        let args = [handle, index, offset, value];
        let store = self.ir.call_intrinsic(Intrinsic::DxResourceStoreRawbuffer, ir::TypeId::VOID, &args);
        if place.is_precise {
            self.mark_precise(store);
        }
    }
}
