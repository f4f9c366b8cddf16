//! Constant buffers, which are read in rows of 16 bytes.

use dixel_ir::{BinOp, Builder, IntPredicate, Intrinsic, TypeId, Value};
use smallvec::SmallVec;

use super::Offset;
use super::medium::{Medium, lane_size};

pub(crate) const ROW_SIZE: u64 = 16;

/// A constant buffer, with offsets that count from its start.
pub(crate) struct Rows<'n> {
    pub handle: Value,
    /// What the names of new instructions start with.
    pub name: &'n str,
    pub has_16_bit_types: bool,
}

impl Rows<'_> {
    /// The size of `ty`'s lanes, if a row can be read as lanes of that type.
    pub fn lane_size(&self, builder: &Builder, ty: TypeId) -> Option<u64> {
        lane_size(&builder.types, ty).filter(|&size| size > 2 || self.has_16_bit_types)
    }

    fn load_row(&self, builder: &mut Builder, lane: TypeId, lane_size: u64, at: &Offset) -> Value {
        let intrinsic = match lane_size {
            2 => Intrinsic::DxResourceLoadCbufferrow8,
            4 => Intrinsic::DxResourceLoadCbufferrow4,
            _ => Intrinsic::DxResourceLoadCbufferrow2,
        };
        let ty = builder.types.literal_struct(&[lane; 8][..(ROW_SIZE / lane_size) as usize], false);
        let row = at.in_units(builder, ROW_SIZE);
        builder.named(self.name).named(".load").call_intrinsic(intrinsic, ty, &[self.handle, row]).into()
    }

    fn extract(&self, builder: &mut Builder, row: Value, lane: u64) -> Value {
        builder.named(self.name).named(".extract").extract_value(row, &[lane as u32])
    }

    /// For an offset whose place within a row is constant.
    fn read_known_lanes(&self, builder: &mut Builder, ty: TypeId, lane_size: u64, at: &Offset) -> Value {
        let (lane_type, lanes) = (builder.types.scalar(ty), builder.types.lanes(ty));
        let mut row = self.load_row(builder, lane_type, lane_size, at);
        let mut values: SmallVec<[Value; 4]> = SmallVec::new();
        for lane in 0..u64::from(lanes.unwrap_or(1)) {
            let at = at.plus(lane * lane_size);
            if lane > 0 && at.remainder(ROW_SIZE) == 0 {
                row = self.load_row(builder, lane_type, lane_size, &at);
            }
            values.push(self.extract(builder, row, at.remainder(ROW_SIZE) / lane_size));
        }
        if let (None, &[value]) = (lanes, &*values) {
            return value;
        }
        let mut vector = builder.poison(ty);
        for (lane, &value) in (0..).zip(&values) {
            let index = builder.const_i32(lane);
            builder.named(self.name);
            if values.len() > 1 {
                builder.named(".upto").numbered(lane.into());
            }
            vector = builder.insert_element(vector, value, index);
        }
        vector
    }

    /// A row is a struct, which cannot be indexed at run time, so this selects among its lanes.
    fn read_any_lane(&self, builder: &mut Builder, ty: TypeId, lane_size: u64, at: &Offset) -> Value {
        let at = Offset::computed(at.bytes(builder), lane_size);
        let row = self.load_row(builder, ty, lane_size, &at);
        let bytes = at.bytes(builder);
        let place = builder.binary_int(BinOp::And, bytes, ROW_SIZE as i64 - 1);
        let mut chosen = self.extract(builder, row, 0);
        for lane in 1..ROW_SIZE / lane_size {
            let (value, start) = (self.extract(builder, row, lane), builder.const_i32((lane * lane_size) as u32));
            let is_wanted = builder.icmp(IntPredicate::Eq, place, start);
            chosen = builder.select(is_wanted, value, chosen);
        }
        chosen
    }
}

impl Medium for Rows<'_> {
    fn unit(&self) -> TypeId {
        TypeId::I32
    }

    fn read(&mut self, builder: &mut Builder, ty: TypeId, at: &Offset) -> Option<Value> {
        let lane_size = self.lane_size(builder, ty).filter(|&size| at.is_aligned(size))?;
        if at.grain() >= ROW_SIZE {
            return Some(self.read_known_lanes(builder, ty, lane_size, at));
        }
        (!builder.types.is_vector(ty)).then(|| self.read_any_lane(builder, ty, lane_size, at))
    }
}
