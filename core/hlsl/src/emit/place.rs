//! Places: where a value is, and the steps from one place to a part of it.

use dixel_ir::{self as ir, IntPredicate, Value, limits};
use smallvec::SmallVec;

use super::Emitter;
use crate::layout::{Bits, Packing};
use crate::modifiers::Modifiers;
use crate::tree::VariableId;
use crate::types::{ObjectKind, Shape, Type, TypeId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Root {
    /// What a `void` expression gives.
    Nothing,
    /// A number, vector, matrix or handle in a register.
    Value(Value),
    /// A pointer to a variable, private or group-shared.
    Memory(Value),
    /// A resource, or a member of a constant buffer.
    Uniform(VariableId),
    /// What a `ConstantBuffer<T>` or `TextureBuffer<T>` holds.
    Constants { handle: Value, is_texture: bool },
    /// An element of a structured buffer, or what is at an address in a byte-address buffer.
    Raw { handle: Value, kind: ObjectKind, index: Value },
    /// An element of a texture or typed buffer, in a mip level or a sample.
    Texel { handle: Value, kind: ObjectKind, coordinate: Value, level: Value },
    /// A texel in a register.
    Fetched(Value),
    /// An input or output of the entry point, by a number that the entry point's wrapper gives it.
    Port(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Step {
    Field(u32),
    /// By an `i32`.
    Element(Value),
}

/// A component, by two `i32`s. A vector has one row.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Lane {
    pub row: Value,
    pub column: Value,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Place {
    pub ty: TypeId,
    pub root: Root,
    pub root_type: TypeId,
    pub steps: SmallVec<[Step; 2]>,
    /// The type that the steps lead to, which for a bit-field is its unit's.
    pub whole: TypeId,
    /// The components of `whole` that are meant. None are listed if it is all of them in order.
    pub lanes: Vec<Lane>,
    pub bits: Option<Bits>,
    pub is_precise: bool,
}

impl Place {
    pub fn new(ty: TypeId, root: Root) -> Self {
        let (steps, lanes) = (SmallVec::new(), Vec::new());
        Self { ty, root, root_type: ty, steps, whole: ty, lanes, bits: None, is_precise: false }
    }

    pub fn nothing() -> Self {
        Self::new(TypeId::VOID, Root::Nothing)
    }

    pub fn of_value(ty: TypeId, value: impl Into<Value>) -> Self {
        Self::new(ty, Root::Value(value.into()))
    }

    pub fn in_memory(ty: TypeId, pointer: impl Into<Value>) -> Self {
        Self::new(ty, Root::Memory(pointer.into()))
    }

    /// All that it takes from the running program.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let of_root = match &mut self.root {
            Root::Nothing | Root::Uniform(_) | Root::Port(_) => vec![],
            Root::Value(value) | Root::Memory(value) | Root::Fetched(value) => vec![value],
            Root::Constants { handle, .. } => vec![handle],
            Root::Raw { handle, index, .. } => vec![handle, index],
            Root::Texel { handle, coordinate, level, .. } => vec![handle, coordinate, level],
        };
        let indices = self.steps.iter_mut().filter_map(|step| match step {
            Step::Element(index) => Some(index),
            Step::Field(_) => None,
        });
        of_root
            .into_iter()
            .chain(indices)
            .chain(self.lanes.iter_mut().flat_map(|lane| [&mut lane.row, &mut lane.column]))
    }

    /// Whether it is in a buffer or texture that no shader can write.
    pub fn is_read_only(&self) -> bool {
        match self.root {
            Root::Uniform(_) | Root::Constants { .. } => true,
            Root::Raw { kind, .. } | Root::Texel { kind, .. } => !kind.is_uav(),
            _ => false,
        }
    }

    fn step(&self, step: Step, ty: TypeId) -> Self {
        let mut part = Self { ty, whole: ty, ..self.clone() };
        part.steps.push(step);
        part
    }
}

/// How many columns a shape has, where a vector is one row.
pub fn columns(shape: Shape) -> u32 {
    u32::from(if let Shape::Matrix(_, columns, _) = shape { columns } else { shape.lanes() })
}

impl Emitter<'_> {
    pub(super) fn field(&mut self, place: &Place, number: u32) -> Place {
        let Type::Struct(id) = self.types[place.ty] else { return Place::nothing() };
        let layout = self.layouts.of_struct(&self.types, id, Packing::Tight);
        let field = &self.types.structs[id].fields[number as usize];
        let mut part = place.step(Step::Field(number), field.ty);
        part.is_precise |= field.modifiers.contains(Modifiers::PRECISE);
        if let (unit, Some(bits @ Bits { width: 1.., .. })) = layout.fields[number as usize] {
            (part.whole, part.bits) = (layout.units[unit as usize].ty, Some(bits));
        }
        part
    }

    /// An element of an array or a patch, a row of a matrix, or a component of a vector, by an `i32`.
    pub(super) fn element(&mut self, place: &Place, index: Value) -> Place {
        if let Some((element, _)) = self.element_of(place.ty) {
            return place.step(Step::Element(index), element);
        }
        let (scalar, shape) = self.numeric(place.ty);
        let (ty, width) = match shape {
            Shape::Matrix(_, columns, _) => (self.types.vector(scalar, columns), usize::from(columns)),
            _ => (TypeId::of(scalar), 1),
        };
        let all = self.lanes_of(place);
        let mut lanes = Vec::with_capacity(width);
        for first in 0..width {
            let (rows, columns): (Vec<_>, Vec<_>) =
                all[first..].iter().step_by(width).map(|lane| (lane.row, lane.column)).unzip();
            lanes.push(Lane { row: self.pick(&rows, index), column: self.pick(&columns, index) });
        }
        Place { ty, lanes, ..place.clone() }
    }

    fn pick(&mut self, numbers: &[Value], index: Value) -> Value {
        let last = numbers[numbers.len() - 1];
        if let Some(index) = self.ir.as_u32(index) {
            return numbers.get(index as usize).copied().unwrap_or(last);
        }
        if numbers.iter().all(|&number| number == last) {
            return last;
        }
        if (0..).zip(numbers).all(|(place, &number)| self.ir.as_u32(number) == Some(place)) {
            return index;
        }
        (0..).zip(&numbers[..numbers.len() - 1]).fold(last, |others, (place, &number)| {
            let place = self.ir.const_i32(place);
            let is_meant = self.ir.icmp(IntPredicate::Eq, index, place);
            self.ir.select(is_meant, number, others)
        })
    }

    /// These components, counted row by row, as a `ty`.
    pub(super) fn swizzle(&mut self, place: &Place, numbers: &[u8], ty: TypeId) -> Place {
        let all = self.lanes_of(place);
        let lanes = numbers.iter().filter_map(|&number| all.get(usize::from(number)).copied()).collect();
        Place { ty, lanes, ..place.clone() }
    }

    /// The components that a place of numbers means, in order.
    pub(super) fn lanes_of(&mut self, place: &Place) -> Vec<Lane> {
        if !place.lanes.is_empty() {
            return place.lanes.clone();
        }
        let shape = self.numeric(place.whole).1;
        let lane = |number: u32| Lane {
            row: self.ir.const_i32(number / columns(shape)),
            column: self.ir.const_i32(number % columns(shape)),
        };
        (0..shape.lanes().into()).map(lane).collect()
    }

    /// A component's number in a value of type `whole`.
    pub(super) fn lane_number(&mut self, whole: TypeId, lane: Lane) -> Value {
        let row = self.scaled(lane.row, columns(self.numeric(whole).1).into());
        self.sum(row, lane.column)
    }

    /// The places of the numbers, vectors, matrices and objects in a place, in order.
    pub(super) fn leaves(&mut self, place: &Place) -> Vec<Place> {
        let count = self.contents(place.ty).leaves;
        let limit = limits::check_expansion("this value", count).and_then(|()| self.ir.check_growth(count));
        let mut leaves = Vec::new();
        if self.is_within(limit) {
            self.push_leaves(place.clone(), &mut leaves);
        }
        leaves
    }

    fn push_leaves(&mut self, place: Place, leaves: &mut Vec<Place>) {
        if !self.is_aggregate(place.ty) {
            return leaves.push(place);
        }
        if self.contents(place.ty).leaves == 0 {
            return;
        }
        let field_count = self.types.as_struct(place.ty).map_or(0, |record| record.fields.len());
        for number in 0..field_count {
            let is_padding = self
                .types
                .as_struct(place.ty)
                .map(|record| &record.fields[number])
                .is_some_and(|field| field.bit_width.is_some() && field.name.is_empty());
            if !is_padding {
                let field = self.field(&place, number as u32);
                self.push_leaves(field, leaves);
            }
        }
        for index in 0..self.element_of(place.ty).map_or(0, |(_, length)| length) {
            let index = self.ir.const_i32(index);
            let element = self.element(&place, index);
            self.push_leaves(element, leaves);
        }
    }

    /// The unit of a struct that holds a field: its number, its offset and its type.
    pub(super) fn unit_of(&mut self, record: TypeId, field: u32, packing: Packing) -> (u32, u64, TypeId) {
        let Type::Struct(id) = self.types[record] else { return (0, 0, record) };
        let layout = self.layouts.of_struct(&self.types, id, packing);
        let number = layout.fields[field as usize].0;
        layout.units.get(number as usize).map_or((0, 0, record), |unit| (number, unit.offset, unit.ty))
    }

    /// The type that one step leads to.
    pub(super) fn type_after(&mut self, ty: TypeId, step: Step) -> TypeId {
        match step {
            Step::Field(field) => self.unit_of(ty, field, Packing::Tight).2,
            Step::Element(_) => self.element_of(ty).map_or(ty, |(element, _)| element),
        }
    }

    /// The name of the last field on the way to a place, or else of its uniform variable.
    pub(super) fn name_of(&mut self, place: &Place) -> String {
        let (mut ty, mut last_field) = (place.root_type, None);
        for &step in &place.steps {
            if let Step::Field(number) = step {
                last_field = Some((ty, number as usize));
            }
            ty = self.type_after(ty, step);
        }
        match (last_field, place.root) {
            (Some((ty, number)), _) => self.types.as_struct(ty).map(|record| record.fields[number].name.clone()),
            (_, Root::Uniform(variable)) => Some(self.program.variables[variable].name.clone()),
            _ => None,
        }
        .unwrap_or_default()
    }

    /// An integer or a bool of type `ty` as an index.
    pub(super) fn as_index(&mut self, value: Value, ty: TypeId) -> Value {
        let shape = self.ir.type_of(value);
        let (to, is_signed) = (self.ir.types.with_scalar(shape, ir::TypeId::I32), self.numeric(ty).0.is_signed());
        self.ir.resize(value, to, is_signed)
    }
}
