//! A type seen flat: its scalars and objects in order.

use super::Checker;
use crate::types::{Type, TypeId};

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub leaves: u64,
    pub has_objects: bool,
    pub has_bit_fields: bool,
    /// Whether a part's type was wrong, so that its leaves cannot be counted.
    pub has_errors: bool,
    /// How deeply arrays, structs and objects nest in it.
    pub depth: u32,
}

impl Checker<'_> {
    pub(super) fn summary(&self, ty: TypeId) -> Summary {
        match self.program.types[ty] {
            Type::Error => Summary { has_errors: true, ..Summary::default() },
            Type::Void => Summary::default(),
            Type::Numeric(_, shape) => Summary { leaves: shape.lanes().into(), ..Summary::default() },
            Type::Enum(_) => Summary { leaves: 1, ..Summary::default() },
            Type::String => Summary { leaves: 1, has_objects: true, ..Summary::default() },
            Type::Object(object) => Summary {
                leaves: 1,
                has_objects: true,
                depth: self.summary(object.element).depth + 1,
                ..Summary::default()
            },
            Type::Array(element, length) => {
                let one = self.summary(element);
                Summary { leaves: one.leaves.saturating_mul(length.unwrap_or(0).into()), depth: one.depth + 1, ..one }
            }
            Type::Struct(id) => match self.records.get(&id) {
                Some(record) => record.summary,
                // An element of a descriptor heap.
                None => Summary { leaves: 1, has_objects: true, ..Summary::default() },
            },
        }
    }

    /// The type of a leaf, by its number.
    pub(super) fn leaf(&self, mut ty: TypeId, mut number: u64) -> TypeId {
        loop {
            match self.program.types[ty] {
                Type::Numeric(scalar, _) => return TypeId::of(scalar),
                Type::Array(element, _) => (ty, number) = (element, number % self.summary(element).leaves.max(1)),
                Type::Struct(id) => {
                    let Some(record) = self.records.get(&id) else { return ty };
                    let Some(field) = record.first_leaves.partition_point(|&first| first <= number).checked_sub(1)
                    else {
                        return TypeId::ERROR;
                    };
                    (ty, number) =
                        (self.program.types.structs[id].fields[field].ty, number - record.first_leaves[field]);
                }
                _ => return ty,
            }
        }
    }

    /// Whether `fits` holds for each of the first `count` leaves of `from`, and those of `to` from `start` on.
    pub(super) fn leaves_fit(
        &self,
        (from, to): (TypeId, TypeId),
        start: u64,
        count: u64,
        fits: impl Fn(TypeId, TypeId) -> bool,
    ) -> bool {
        // Past this many, the emitter refuses to expand the value.
        let compared = count.min(dixel_ir::limits::EXPANSION);
        (0..compared).all(|number| fits(self.leaf(from, number), self.leaf(to, start.saturating_add(number))))
    }

    /// Whether a flat conversion takes one leaf to the other.
    pub(super) fn leaf_converts(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.program.types;
        types.same(from, to) || types.scalar(from).is_some() && types.scalar(to).is_some() || self.is_heap_for(from, to)
    }

    pub(super) fn is_heap_for(&self, from: TypeId, to: TypeId) -> bool {
        let object = self.program.types.as_object(to).filter(|object| object.kind.is_resource());
        object.is_some_and(|object| from == self.heap_elements[usize::from(object.kind.is_sampler())])
    }
}
