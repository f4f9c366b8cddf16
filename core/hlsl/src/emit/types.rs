//! The IR's types for HLSL's.

use dixel_dxil::ResourceClass;
use dixel_ir::{self as ir, limits};
use rustc_hash::FxHashMap;

use super::{Emitter, qualified};
use crate::layout::{self, Lines, Packing};
use crate::types::{ObjectKind, Scalar, Shape, StructId, Type, TypeId};

/// What a type is made of.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// Its numbers, vectors, matrices and objects.
    pub leaves: u64,
    pub has_array: bool,
    pub has_ray_query: bool,
    pub has_bit_field: bool,
    /// Its resources of each class.
    pub resources: [u64; 4],
}

impl Contents {
    pub fn has_resource(self) -> bool {
        self.resources != [0; 4]
    }
}

#[derive(Default)]
pub struct IrTypes {
    in_memory: FxHashMap<TypeId, ir::TypeId>,
    in_buffers: FxHashMap<StructId, ir::TypeId>,
    contents: FxHashMap<TypeId, Contents>,
}

pub fn scalar_type(scalar: Scalar) -> ir::TypeId {
    match (scalar.is_float(), scalar.bits()) {
        (true, 16) => ir::TypeId::HALF,
        (true, 32) => ir::TypeId::FLOAT,
        (true, _) => ir::TypeId::DOUBLE,
        (false, 1) => ir::TypeId::I1,
        (false, 16) => ir::TypeId::I16,
        (false, 32) => ir::TypeId::I32,
        (false, _) => ir::TypeId::I64,
    }
}

/// The scalar that stands for `scalar` in a variable or a texel.
pub fn memory_scalar(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::Uint } else { scalar }
}

impl Emitter<'_> {
    /// Whether values of the type exist only in memory.
    pub(super) fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.types[ty], Type::Struct(_) | Type::Array(..)) || self.element_of(ty).is_some()
    }

    /// The element and the length of an array or a patch.
    pub(super) fn element_of(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        match self.types[ty] {
            Type::Array(element, length) => Some((element, length.unwrap_or(0))),
            Type::Object(patch) if matches!(patch.kind, ObjectKind::InputPatch | ObjectKind::OutputPatch) => {
                Some((patch.element, patch.number))
            }
            _ => None,
        }
    }

    /// The scalar and shape of a type that has them. Any other counts as one word.
    pub(super) fn numeric(&self, ty: TypeId) -> (Scalar, Shape) {
        self.types.as_numeric(ty).unwrap_or((Scalar::Uint, Shape::Scalar))
    }

    /// `scalar` for one lane, and a vector for more.
    pub(super) fn vector_type(&mut self, scalar: ir::TypeId, lanes: u32) -> ir::TypeId {
        if lanes == 1 { scalar } else { self.ir.types.vector(scalar, lanes) }
    }

    /// The type of a value in a register, where a bool is an `i1` and a matrix is a vector of its rows.
    pub(super) fn value_type(&mut self, ty: TypeId) -> ir::TypeId {
        match self.types.as_numeric(ty) {
            Some((scalar, shape)) => self.vector_type(scalar_type(scalar), shape.lanes().into()),
            None if ty == TypeId::VOID => ir::TypeId::VOID,
            None => self.memory_type(ty),
        }
    }

    /// The type of a variable, in which a bool is an `i32`.
    pub(super) fn memory_type(&mut self, ty: TypeId) -> ir::TypeId {
        let ty = self.types.canonical(ty);
        if let Some(&known) = self.ir_types.in_memory.get(&ty) {
            return known;
        }
        let made = match (self.types[ty], self.element_of(ty)) {
            (_, Some((element, length))) => {
                let element = self.memory_type(element);
                self.ir.types.array(element, length.into())
            }
            (Type::Struct(id), _) => {
                let layout = self.layouts.of_struct(&self.types, id, Packing::Tight);
                let units: Vec<_> = layout.units.iter().map(|unit| self.memory_type(unit.ty)).collect();
                self.new_struct("struct.", id, &units)
            }
            (Type::Object(object), _) if object.kind.is_resource() => self.handle_type(object),
            _ => {
                let (scalar, shape) = self.numeric(ty);
                self.vector_type(scalar_type(memory_scalar(scalar)), shape.lanes().into())
            }
        };
        self.ir_types.in_memory.insert(ty, made);
        made
    }

    /// The type whose size and fields are those of `ty` in a structured buffer.
    pub(super) fn buffer_type(&mut self, ty: TypeId) -> ir::TypeId {
        match self.types[ty] {
            Type::Array(element, length) => {
                let element = self.buffer_type(element);
                self.ir.types.array(element, length.unwrap_or(0).into())
            }
            Type::Struct(id) => self.ir_types.in_buffers.get(&id).copied().unwrap_or_else(|| {
                let layout = self.layouts.of_struct(&self.types, id, Packing::Tight);
                let units: Vec<_> = layout.units.iter().map(|unit| self.buffer_type(unit.ty)).collect();
                let in_memory = self.memory_type(ty);
                let is_same = self.ir.types.as_struct(in_memory).is_some_and(|record| *record.fields == units);
                let made = if is_same { in_memory } else { self.new_struct("hostlayout.struct.", id, &units) };
                self.ir_types.in_buffers.insert(id, made);
                made
            }),
            Type::Object(_) => self.ir.types.literal_struct(&[], false),
            _ => {
                let (scalar, shape) = self.numeric(ty);
                let lines = Lines::of(scalar, shape, Packing::Tight);
                let line = self.vector_type(scalar_type(layout::stored_scalar(scalar)), lines.lanes);
                if lines.count == 1 { line } else { self.ir.types.array(line, lines.count.into()) }
            }
        }
    }

    pub(super) fn new_struct(&mut self, prefix: &str, id: StructId, fields: &[ir::TypeId]) -> ir::TypeId {
        let record = &self.types.structs[id];
        let name = qualified(&record.scopes, if record.name.is_empty() { "anon" } else { &record.name });
        let ty = self.ir.types.declare_struct(&format!("{prefix}{name}"));
        self.ir.types.define_struct(ty, fields, false);
        if self.ir.types.depth(ty) > limits::NESTING {
            self.error(format!("'{name}' nests types more than {} deep", limits::NESTING));
        }
        ty
    }

    pub(super) fn contents(&mut self, ty: TypeId) -> Contents {
        if self.types.as_numeric(ty).is_some() {
            return Contents { leaves: 1, ..Contents::default() };
        }
        if let Some(&known) = self.ir_types.contents.get(&ty) {
            return known;
        }
        let mut all = Contents::default();
        let parts = match (self.types[ty], self.element_of(ty)) {
            (_, Some((element, length))) => {
                all.has_array = true;
                vec![(element, length.max(1))]
            }
            (Type::Struct(id), _) => {
                let fields = &self.types.structs[id].fields;
                all.has_bit_field = fields.iter().any(|field| field.bit_width.is_some());
                fields.iter().map(|field| (field.ty, 1)).collect()
            }
            (other, _) => {
                all.leaves = 1;
                if let Type::Object(object) = other {
                    all.has_ray_query = object.kind == ObjectKind::RayQuery;
                    all.resources[class_of(object.kind) as usize] = object.kind.is_resource().into();
                }
                Vec::new()
            }
        };
        for (part, times) in parts {
            let part = self.contents(part);
            let add = |sum: &mut u64, count: u64| *sum = sum.saturating_add(count.saturating_mul(times.into()));
            add(&mut all.leaves, part.leaves);
            all.resources.iter_mut().zip(part.resources).for_each(|(sum, count)| add(sum, count));
            all.has_array |= part.has_array;
            all.has_ray_query |= part.has_ray_query;
            all.has_bit_field |= part.has_bit_field;
        }
        self.ir_types.contents.insert(ty, all);
        all
    }
}

pub fn class_of(kind: ObjectKind) -> ResourceClass {
    match kind {
        ObjectKind::ConstantBuffer => ResourceClass::CBuffer,
        _ if kind.is_sampler() => ResourceClass::Sampler,
        _ if kind.is_uav() => ResourceClass::Uav,
        _ => ResourceClass::Srv,
    }
}
