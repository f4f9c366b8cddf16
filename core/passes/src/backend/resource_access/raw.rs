//! Structured and byte-address buffers.

use dixel_ir::{Builder, Intrinsic, TypeId, Value};

use super::atomics::{self, AtomicCode};
use crate::shared::buffers::Offset;
use crate::shared::buffers::medium::{MOST_LANES, Medium, Writable, lane_size, merge_bits};

pub(super) struct RawBuffer {
    pub handle: Value,
    /// A structured buffer's element. A byte-address buffer has none: its offsets count from its start.
    pub element: Option<Value>,
    pub stride: u32,
    pub has_16_bit_types: bool,
}

impl RawBuffer {
    fn takes(&self, builder: &Builder, ty: TypeId, at: &Offset) -> bool {
        let fits = builder.types.lanes(ty).unwrap_or(1) <= MOST_LANES;
        fits && match lane_size(&builder.types, ty) {
            Some(2) => self.has_16_bit_types && at.is_aligned(2),
            Some(_) => at.is_aligned(4),
            None => false,
        }
    }

    /// The element and the offset in it, or the byte address alone.
    pub fn coordinates(&self, builder: &mut Builder, at: &Offset) -> (Value, Option<Value>) {
        let bytes = at.bytes(builder);
        self.element.map_or((bytes, None), |element| (element, Some(bytes)))
    }

    fn place(&self, builder: &mut Builder, at: &Offset) -> [Value; 3] {
        let (index, offset) = self.coordinates(builder, at);
        [self.handle, index, offset.unwrap_or_else(|| builder.const_i32(0))]
    }
}

impl Medium for RawBuffer {
    fn unit(&self) -> TypeId {
        if self.has_16_bit_types && !self.stride.is_multiple_of(4) { TypeId::I16 } else { TypeId::I32 }
    }

    fn read(&mut self, builder: &mut Builder, ty: TypeId, at: &Offset) -> Option<Value> {
        self.takes(builder, ty, at).then(|| {
            let place = self.place(builder, at);
            load_with_status(builder, Intrinsic::DxResourceLoadRawbuffer, ty, &place)
        })
    }
}

impl Writable for RawBuffer {
    fn write(&mut self, builder: &mut Builder, value: Value, at: &Offset) -> bool {
        let takes = self.takes(builder, builder.type_of(value), at);
        if takes {
            let [handle, index, offset] = self.place(builder, at);
            builder.call_intrinsic(Intrinsic::DxResourceStoreRawbuffer, TypeId::VOID, &[handle, index, offset, value]);
        }
        takes
    }

    /// Another thread may be writing the word's other bytes, so a word is changed atomically.
    fn write_bits(&mut self, builder: &mut Builder, keep: Value, bits: Value, at: &Offset) -> Option<()> {
        if self.unit() != TypeId::I32 {
            return merge_bits(self, builder, keep, bits, at);
        }
        let (index, offset) = self.coordinates(builder, at);
        let place = atomics::Place::new(builder, self.handle, [index].into_iter().chain(offset));
        place.update(builder, AtomicCode::And, keep);
        place.update(builder, AtomicCode::Or, bits);
        Some(())
    }
}

/// Calls a load that gives a value and a status, and takes the value.
pub(super) fn load_with_status(builder: &mut Builder, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Value {
    let result = builder.types.literal_struct(&[ty, TypeId::I1], false);
    let load = builder.call_intrinsic(intrinsic, result, args);
    builder.extract_value(load.into(), &[0])
}
