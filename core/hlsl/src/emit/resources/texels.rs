//! Places in textures and typed buffers, whose elements move only as a whole.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::{self as ir, Intrinsic, Value};

use super::handles::texture_kind;
use crate::emit::Emitter;
use crate::emit::place::{Place, Root};
use crate::emit::types::{memory_scalar, scalar_type};
use crate::emit::values::Lanes;
use crate::layout::{self, Packing};
use crate::types::{Scalar, Shape, TypeId};

impl Emitter<'_> {
    fn texel_scalar(&self, element: TypeId) -> Scalar {
        memory_scalar(layout::last_scalar(&self.types, element).unwrap_or(Scalar::Uint))
    }

    pub(in crate::emit) fn texel_lanes(&mut self, element: TypeId) -> u32 {
        let size = self.layouts.size(&self.types, element, Packing::Tight);
        (size / layout::scalar_size(self.texel_scalar(element))).clamp(1, 4) as u32
    }

    /// The scalar or vector that an element travels as, be it a struct or a matrix.
    pub(in crate::emit) fn texel_type(&mut self, element: TypeId) -> ir::TypeId {
        let lanes = self.texel_lanes(element);
        self.vector_type(scalar_type(self.texel_scalar(element)), lanes)
    }

    fn is_whole_texel(&self, place: &Place) -> bool {
        place.steps.is_empty() && place.lanes.is_empty() && !matches!(self.numeric(place.whole).1, Shape::Matrix(..))
    }

    /// The components of the texel that a place means.
    fn texel_indices(&mut self, place: &Place) -> Lanes {
        let (size, last) =
            (layout::scalar_size(self.texel_scalar(place.root_type)), self.texel_lanes(place.root_type) - 1);
        let index = |lane| {
            let offset = self.raw_lane_offset(place, lane);
            let index = self.in_units(&offset, size);
            if self.ir.as_u32(index) > Some(last) { self.ir.const_i32(last) } else { index }
        };
        let lanes = place.lanes.clone();
        lanes.into_iter().map(index).collect()
    }

    fn with_listed_lanes(&mut self, place: &Place) -> Place {
        Place { lanes: self.lanes_of(place), ..place.clone() }
    }

    fn fetch(&mut self, place: &Place) -> Value {
        let ty = self.texel_type(place.root_type);
        let (handle, kind, coordinate, level) = match place.root {
            Root::Texel { handle, kind, coordinate, level } => (handle, kind, coordinate, level),
            Root::Fetched(texel) => return texel,
            _ => return self.ir.poison(ty),
        };
        let Some(shape) = texture_kind(kind) else {
            return self.load_with_status(Intrinsic::DxResourceLoadTypedbuffer, ty, &[handle, coordinate], "texel");
        };
        let load = if shape.is_multisampled() { Intrinsic::DxResourceLoadMs } else { Intrinsic::DxResourceLoadLevel };
        let offsets = self.vector_type(ir::TypeId::I32, shape.offset_count().max(1));
        let args = [handle, coordinate, level, self.ir.const_zero(offsets)];
        self.ir.named("texel").call_intrinsic(load, ty, &args).into()
    }

    pub(in crate::emit) fn load_texel(&mut self, place: &Place) -> Value {
        let (mut value, stored) = (self.fetch(place), self.texel_scalar(place.root_type));
        if !self.is_whole_texel(place) {
            let (listed, is_vector) = (self.with_listed_lanes(place), self.texel_lanes(place.root_type) > 1);
            let indices = self.texel_indices(&listed).into_iter();
            let lanes: Lanes =
                indices.map(|index| if is_vector { self.ir.extract_element(value, index) } else { value }).collect();
            value = self.gather(&lanes);
        }
        self.convert(value, stored, self.numeric(place.whole).0)
    }

    /// Writes parts of one texel. Unless they are all of it, it is read first.
    pub(in crate::emit) fn store_texel(&mut self, parts: &[(Place, Value)]) {
        let Some((first, _)) = parts.first() else { return };
        let (stored, count) = (self.texel_scalar(first.root_type), self.texel_lanes(first.root_type));
        let mut changes = Vec::new();
        for (place, value) in parts {
            let value = self.convert(*value, self.numeric(place.whole).0, stored);
            if self.is_whole_texel(place) || count == 1 {
                return self.write_texel(place, value);
            }
            let listed = self.with_listed_lanes(place);
            changes.extend(self.texel_indices(&listed).into_iter().zip(self.lanes(value)));
        }
        let is_covered = (0..count).all(|lane| changes.iter().any(|&(index, _)| self.ir.as_u32(index) == Some(lane)));
        let ty = self.texel_type(first.root_type);
        let old = if is_covered { self.ir.poison(ty) } else { self.fetch(first) };
        let new = changes.into_iter().fold(old, |texel, (index, lane)| self.ir.insert_element(texel, lane, index));
        self.write_texel(first, new);
    }

    fn write_texel(&mut self, place: &Place, texel: Value) {
        let Root::Texel { handle, kind, coordinate, level } = place.root else { return };
        if !kind.is_multisampled() {
            let is_buffer = texture_kind(kind).is_none();
            let store =
                if is_buffer { Intrinsic::DxResourceStoreTypedbuffer } else { Intrinsic::DxResourceStoreTexture };
            self.ir.call_intrinsic(store, ir::TypeId::VOID, &[handle, coordinate, texel]);
            return;
        }
        let mut args = vec![handle];
        args.extend(self.lanes(coordinate));
        args.resize(4, self.ir.undef(ir::TypeId::I32));
        // A typed store writes every component, so the first stands in for the missing.
        let lanes = self.lanes(texel);
        args.extend(&lanes);
        args.resize(8, lanes[0]);
        args.extend([self.ir.const_int(ir::TypeId::I8, 15), level]);
        let overload = self.ir.type_of(lanes[0]);
        derived::call(&mut self.ir, DxilOp::TextureStoreSample, overload, &args);
    }
}
