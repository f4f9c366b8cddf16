//! Typed buffers and textures, whose elements move only as a whole.

use dixel_dxil::ResourceKind;
use dixel_ir::{Builder, Intrinsic, TypeId, Value};

use super::raw::load_with_status;
use crate::shared::buffers::Offset;
use crate::shared::buffers::medium::{Medium, Writable, lane_size};

/// One element. Writes change a copy, until [`TypedElement::write_back`].
pub(super) struct TypedElement {
    handle: Value,
    coordinates: Value,
    kind: ResourceKind,
    ty: TypeId,
    lane_size: u64,
    contents: Option<Value>,
    is_changed: bool,
}

impl TypedElement {
    pub fn new(builder: &Builder, handle: Value, coordinates: Value, kind: ResourceKind, ty: TypeId) -> Self {
        let lane_size = lane_size(&builder.types, ty).unwrap_or(4);
        Self { handle, coordinates, kind, ty, lane_size, contents: None, is_changed: false }
    }

    /// Saves the load of the old contents if a store of `stored` replaces all of them.
    pub fn prepare_store(&mut self, builder: &mut Builder, stored: TypeId, at: &Offset) {
        if at.as_constant() == Some(0) && builder.types.store_size(stored) >= builder.types.store_size(self.ty) {
            self.contents = Some(builder.const_zero(self.ty));
        }
    }

    pub fn write_back(self, builder: &mut Builder) {
        let Some(contents) = self.contents.filter(|_| self.is_changed) else { return };
        let store = match self.kind {
            ResourceKind::TypedBuffer => Intrinsic::DxResourceStoreTypedbuffer,
            _ => Intrinsic::DxResourceStoreTexture,
        };
        builder.call_intrinsic(store, TypeId::VOID, &[self.handle, self.coordinates, contents]);
    }

    fn contents(&mut self, builder: &mut Builder) -> Value {
        let contents = self.contents.unwrap_or_else(|| self.load(builder));
        *self.contents.insert(contents)
    }

    fn load(&self, builder: &mut Builder) -> Value {
        if self.kind == ResourceKind::TypedBuffer {
            return load_with_status(
                builder,
                Intrinsic::DxResourceLoadTypedbuffer,
                self.ty,
                &[self.handle, self.coordinates],
            );
        }
        let load =
            if self.kind.is_multisampled() { Intrinsic::DxResourceLoadMs } else { Intrinsic::DxResourceLoadLevel };
        let offsets = match self.kind.offset_count() {
            0 | 1 => TypeId::I32,
            count => builder.types.vector(TypeId::I32, count),
        };
        let (level_or_sample, offsets) = (builder.const_i32(0), builder.const_zero(offsets));
        builder.call_intrinsic(load, self.ty, &[self.handle, self.coordinates, level_or_sample, offsets]).into()
    }

    fn is_whole(&self, ty: TypeId, at: &Offset) -> bool {
        ty == self.ty && at.as_constant() == Some(0)
    }

    fn is_one_lane(&self, builder: &Builder, ty: TypeId, at: &Offset) -> bool {
        !builder.types.is_vector(ty)
            && lane_size(&builder.types, ty) == Some(self.lane_size)
            && at.is_aligned(self.lane_size)
    }
}

impl Medium for TypedElement {
    fn unit(&self) -> TypeId {
        match self.lane_size {
            2 => TypeId::I16,
            4 => TypeId::I32,
            _ => TypeId::I64,
        }
    }

    fn read(&mut self, builder: &mut Builder, ty: TypeId, at: &Offset) -> Option<Value> {
        if self.is_whole(ty, at) {
            return Some(self.contents(builder));
        }
        self.is_one_lane(builder, ty, at).then(|| {
            let mut value = self.contents(builder);
            if builder.types.is_vector(self.ty) {
                let lane = at.in_units(builder, self.lane_size);
                value = builder.extract_element(value, lane);
            }
            builder.bitcast(value, ty)
        })
    }
}

impl Writable for TypedElement {
    fn write(&mut self, builder: &mut Builder, mut value: Value, at: &Offset) -> bool {
        let ty = builder.type_of(value);
        if !self.is_whole(ty, at) {
            if !self.is_one_lane(builder, ty, at) {
                return false;
            }
            value = builder.bitcast(value, builder.types.scalar(self.ty));
            if builder.types.is_vector(self.ty) {
                let (old, lane) = (self.contents(builder), at.in_units(builder, self.lane_size));
                value = builder.insert_element(old, value, lane);
            }
        }
        (self.contents, self.is_changed) = (Some(value), true);
        true
    }
}
