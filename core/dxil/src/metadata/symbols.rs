//! The global that stands for each resource in metadata, with a struct type that is named as in HLSL.

use dixel_ir::{Global, GlobalId, Module, Type, TypeId, Types};
use rustc_hash::FxHashMap;

use crate::resource::{LayoutType, contained_type};
use crate::{ElementType, RangeSize, Resource, ResourceKind, ResourceType, Version};

pub(super) fn declare(module: &mut Module, resource: &Resource, shader_model: Version) -> GlobalId {
    let contained = resource.handle_type.and_then(|handle| contained_type(&module.types, handle));
    let mut ty = symbol_type(&mut module.types, resource, contained.unwrap_or(TypeId::I32));
    // The validator lets `dx.op.createHandle` take a variable index only if the symbol is an array.
    // It cannot even read a range of constant buffers whose symbol is none.
    let is_range_of_cbuffers =
        resource.ty.kind == ResourceKind::CBuffer && resource.binding.size != RangeSize::Bounded(1);
    if is_range_of_cbuffers || resource.has_variable_index && shader_model < Version::new(6, 6) {
        let len = if let RangeSize::Bounded(size) = resource.binding.size { size } else { 0 };
        ty = module.types.array(ty, len.into());
    }
    module.add_global(&resource.name, 0, Global { is_constant: true, ..Global::new(ty) })
}

fn symbol_type(types: &mut Types, resource: &Resource, contained: TypeId) -> TypeId {
    let ty = &resource.ty;
    let access = match (ty.is_uav(), ty.is_rov) {
        (true, true) => "RasterizerOrdered",
        (true, false) => "RW",
        (false, _) => "",
    };
    let kind = ty.kind.name();
    let (name, field) = match ty.kind {
        ResourceKind::CBuffer => return cbuffer_type(types, &resource.name, contained),
        ResourceKind::Sampler => (format!("SamplerState<{}>", ty.sampler.number()), TypeId::I32),
        ResourceKind::RawBuffer => (format!("{access}ByteAddressBuffer"), TypeId::I32),
        ResourceKind::AccelerationStructure => ("struct.RaytracingAccelerationStructure".to_owned(), TypeId::I32),
        _ if ty.kind.is_feedback() => (format!("{kind}<{}>", ty.feedback.number()), TypeId::I32),
        _ => (format!("{access}{kind}{}", template_argument(types, ty, contained)), contained),
    };
    let has_field = |&known: &TypeId| types.as_struct(known).is_some_and(|known| *known.fields == [field]);
    types.struct_named(&name).filter(has_field).unwrap_or_else(|| new_struct(types, &name, &[field]))
}

fn cbuffer_type(types: &mut Types, name: &str, contained: TypeId) -> TypeId {
    let contents = without_layouts(types, contained, &mut FxHashMap::default());
    let fields = types.as_struct(contents).map_or_else(|| vec![contents], |record| record.fields.to_vec());
    let separator = if name.is_empty() { "" } else { "." };
    new_struct(types, &format!("CBuffer{separator}{name}"), &fields)
}

/// DXIL has no `dx.Layout`, so each is replaced with the struct that it wraps.
fn without_layouts(types: &mut Types, ty: TypeId, known: &mut FxHashMap<TypeId, TypeId>) -> TypeId {
    if let Some(&plain) = known.get(&ty) {
        return plain;
    }
    let plain = match (LayoutType::of(types, ty).map(|layout| layout.wrapped), types[ty].clone()) {
        (Some(wrapped), _) => without_layouts(types, wrapped, known),
        (_, Type::Array { element, len }) => {
            let element = without_layouts(types, element, known);
            types.array(element, len)
        }
        (_, Type::Struct(record)) => {
            let fields: Vec<TypeId> = record.fields.iter().map(|&field| without_layouts(types, field, known)).collect();
            if *fields == *record.fields { ty } else { types.literal_struct(&fields, record.packed) }
        }
        _ => ty,
    };
    known.insert(ty, plain);
    plain
}

fn new_struct(types: &mut Types, name: &str, fields: &[TypeId]) -> TypeId {
    let ty = types.declare_struct(name);
    types.define_struct(ty, fields, false);
    ty
}

/// `<float4>` or `<struct.S>`, or nothing for a type that has no name.
fn template_argument(types: &Types, ty: &ResourceType, contained: TypeId) -> String {
    let element = if ty.kind.is_typed() { ty.element } else { ElementType::of(types.scalar(contained), true) };
    let name = match element {
        ElementType::I16 => "int16_t",
        ElementType::U16 => "uint16_t",
        ElementType::I32 => "int32_t",
        // LLVM gives both this name. Nothing reads it, and people compare the two outputs.
        ElementType::U32 | ElementType::U64 => "uint32_t",
        ElementType::I64 => "int64_t",
        ElementType::F16 => "half",
        ElementType::F32 => "float",
        ElementType::F64 => "double",
        _ => types.as_struct(contained).and_then(|record| record.name.as_deref()).unwrap_or_default(),
    };
    match types.lanes(contained) {
        _ if name.is_empty() => String::new(),
        Some(lanes) => format!("<{name}{lanes}>"),
        None => format!("<{name}>"),
    }
}
