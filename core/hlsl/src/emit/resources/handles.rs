//! The types of handles, and the calls that make them.

use dixel_dxil::resource::creation_attribute;
use dixel_dxil::{ElementType, ResourceKind};
use dixel_ir::{self as ir, Attribute, CallInfo, InstId, Intrinsic, Op, TargetType, Value};

use crate::emit::Emitter;
use crate::layout;
use crate::modifiers::Modifiers;
use crate::types::{Object, ObjectKind, Scalar, TypeId};

/// The shape of a texture.
pub fn texture_kind(kind: ObjectKind) -> Option<ResourceKind> {
    use ObjectKind::*;
    Some(match kind {
        Texture1D | RwTexture1D | RovTexture1D => ResourceKind::Texture1D,
        Texture1DArray | RwTexture1DArray | RovTexture1DArray => ResourceKind::Texture1DArray,
        Texture2D | RwTexture2D | RovTexture2D => ResourceKind::Texture2D,
        Texture2DArray | RwTexture2DArray | RovTexture2DArray => ResourceKind::Texture2DArray,
        Texture3D | RwTexture3D | RovTexture3D => ResourceKind::Texture3D,
        Texture2DMs | RwTexture2DMs => ResourceKind::Texture2DMS,
        Texture2DMsArray | RwTexture2DMsArray => ResourceKind::Texture2DMSArray,
        TextureCube => ResourceKind::TextureCube,
        TextureCubeArray => ResourceKind::TextureCubeArray,
        FeedbackTexture2D => ResourceKind::FeedbackTexture2D,
        FeedbackTexture2DArray => ResourceKind::FeedbackTexture2DArray,
        _ => return None,
    })
}

impl Emitter<'_> {
    pub(super) fn target_type(&mut self, name: &str, contained: Option<ir::TypeId>, ints: &[u32]) -> ir::TypeId {
        let target = TargetType { name: name.into(), types: contained.as_slice().into(), ints: ints.into() };
        self.ir.types.intern(ir::Type::Target(target))
    }

    pub(in crate::emit) fn handle_type(&mut self, Object { kind, element, number, .. }: Object) -> ir::TypeId {
        let element = self.types.canonical(element);
        let (writes, is_ordered) = (kind.is_uav().into(), kind.name().starts_with("Rasterizer").into());
        let is_signed = layout::last_scalar(&self.types, element).is_some_and(Scalar::is_signed).into();
        let texel = kind.is_typed().then(|| self.texel_type(element));
        match (kind, texture_kind(kind)) {
            (_, Some(shape)) if shape.is_feedback() => {
                self.target_type("dx.FeedbackTexture", None, &[number, shape.number()])
            }
            (_, Some(shape)) if shape.is_multisampled() => {
                self.target_type("dx.MSTexture", texel, &[writes, number, is_signed, shape.number()])
            }
            (_, Some(shape)) => self.target_type("dx.Texture", texel, &[writes, is_ordered, is_signed, shape.number()]),
            _ if kind.is_typed() => self.target_type("dx.TypedBuffer", texel, &[writes, is_ordered, is_signed]),
            _ if kind.is_sampler() => self.target_type("dx.Sampler", None, &[(kind != ObjectKind::Sampler).into()]),
            (ObjectKind::AccelerationStructure, _) => self.target_type("dx.RTAccelerationStructure", None, &[]),
            (ObjectKind::ConstantBuffer, _) => self.view_type(element),
            (ObjectKind::TextureBuffer, _) => self.texture_buffer_type(),
            _ => {
                let contained = if kind.is_structured() { self.buffer_type(element) } else { ir::TypeId::I8 };
                self.target_type("dx.RawBuffer", Some(contained), &[writes, is_ordered])
            }
        }
    }

    /// A `tbuffer` is read as rows of four words.
    pub(super) fn texture_buffer_type(&mut self) -> ir::TypeId {
        let row = self.ir.types.vector(ir::TypeId::I32, 4);
        self.target_type("dx.TypedBuffer", Some(row), &[0, 0, 0])
    }

    pub(in crate::emit) fn heap_handle(&mut self, ty: TypeId, index: Value) -> Value {
        let (handle_type, is_non_uniform) = (self.value_type(ty), self.ir.const_bool(false));
        let call = self.ir.named("handle").call_intrinsic(
            Intrinsic::DxResourceHandleFromHeap,
            handle_type,
            &[index, is_non_uniform],
        );
        if let Some(object) = self.types.as_object(ty) {
            self.describe_handle(call, object);
        }
        call.into()
    }

    /// Adds what the handle's type does not say.
    pub(super) fn describe_handle(&mut self, call: InstId, object: Object) {
        let element = self.declared_element(object).map(|element| (creation_attribute::ELEMENT, element.name()));
        let is_coherent = object.modifiers.contains(Modifiers::GLOBALLYCOHERENT);
        let coherent = is_coherent.then_some((creation_attribute::GLOBALLY_COHERENT, ""));
        let texture = (object.kind == ObjectKind::TextureBuffer).then_some((creation_attribute::TEXTURE_BUFFER, ""));
        let attributes = [element, coherent, texture].into_iter().flatten();
        let attributes = attributes.map(|(key, value)| Attribute::String(key.into(), value.into())).collect();
        let attributes = self.ir.attributes.function_list(attributes);
        if let Some(&info) = self.ir.call_info(call) {
            let info = self.ir.intern_call(CallInfo { attributes, ..info });
            self.ir.set_op(call, Op::Call(info));
        }
    }

    fn declared_element(&self, object: Object) -> Option<ElementType> {
        let scalar = layout::last_scalar(&self.types, object.element).filter(|_| object.kind.is_typed())?;
        let (signed, unsigned) =
            (object.modifiers.contains(Modifiers::SNORM), object.modifiers.contains(Modifiers::UNORM));
        Some(match (scalar.bits(), scalar.is_float()) {
            // No format has 64-bit components, so they are read as pairs of words.
            (64, _) => ElementType::U32,
            (16, true) if signed => ElementType::SNormF16,
            (16, true) if unsigned => ElementType::UNormF16,
            (32, true) if signed => ElementType::SNormF32,
            (32, true) if unsigned => ElementType::UNormF32,
            _ => return None,
        })
    }
}
