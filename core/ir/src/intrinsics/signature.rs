//! Matches an intrinsic's type with its slots.

use smallvec::SmallVec;

use super::Intrinsic;
use super::slot::Slot;
use crate::{Type, TypeId, Types};

impl Slot {
    pub(crate) fn is_overload(self) -> bool {
        matches!(self, Self::Any | Self::AnyInt | Self::AnyFloat | Self::AnyVector | Self::AnyPtr | Self::Index)
    }

    /// Whether `ty` may stand here, given the first two overloads.
    fn accepts(self, types: &Types, ty: TypeId, [first, second]: [TypeId; 2]) -> bool {
        let scalar = types.scalar(ty);
        let lane_for_lane = |element| scalar == element && types.lanes(ty) == types.lanes(first);
        match self {
            Self::Any => ty != TypeId::VOID,
            Self::AnyInt | Self::Index => types.is_int(scalar),
            Self::AnyFloat => scalar.is_float(),
            Self::AnyVector => types.is_vector(ty),
            Self::AnyPtr => types.is_pointer(ty),
            Self::T0 => ty == first,
            Self::T1 => ty == second,
            Self::Element => types.is_vector(first) && ty == types.scalar(first),
            Self::HalfLanes => scalar == types.scalar(first) && types.lanes(ty).map(|n| n * 2) == types.lanes(first),
            Self::Bools => lane_for_lane(TypeId::I1),
            Self::Ints => lane_for_lane(TypeId::I32),
            Self::Floats => lane_for_lane(TypeId::FLOAT),
            Self::Doubles => lane_for_lane(TypeId::DOUBLE),
            Self::Int(bits) | Self::Imm(bits) => types[ty] == Type::Int(bits.into()),
            Self::Words(len) => types[ty] == Type::Vector { element: TypeId::I32, len: len.into() },
            Self::Half => ty == TypeId::HALF,
            Self::Float => ty == TypeId::FLOAT,
            Self::Double => ty == TypeId::DOUBLE,
            Self::Ptr => ty == TypeId::PTR,
            Self::Token => ty == TypeId::TOKEN,
            Self::Metadata => ty == TypeId::METADATA,
            Self::Rest => true,
        }
    }
}

impl Intrinsic {
    /// Whether some overload has this function type.
    pub fn accepts(self, types: &Types, function_type: TypeId) -> bool {
        let Some(slots) = self.typed_slots(types, function_type) else { return false };
        let mut overloads = slots.iter().filter(|(slot, _)| slot.is_overload()).map(|&(_, ty)| ty);
        let overloads = [(); 2].map(|()| overloads.next().unwrap_or(TypeId::VOID));
        slots.iter().all(|&(slot, ty)| slot.accepts(types, ty, overloads))
    }

    /// Whether this argument must be a constant number.
    pub fn is_immediate(self, index: usize) -> bool {
        matches!(self.row().params.get(index), Some(Slot::Imm(_))) || (self, index) == (Self::ExpectWithProbability, 2)
    }

    /// Pairs each slot with its type, if the function type has as many results and parameters.
    pub(super) fn typed_slots(self, types: &Types, function_type: TypeId) -> Option<SmallVec<[(Slot, TypeId); 12]>> {
        let (row, function) = (self.row(), types.as_function(function_type)?);
        let results = match row.results.len() {
            0 if function.result == TypeId::VOID => &[],
            0 | 1 => std::slice::from_ref(&function.result),
            _ => &types.as_struct(function.result).filter(|record| record.name.is_none() && !record.packed)?.fields,
        };
        let variadic = row.params.last() == Some(&Slot::Rest);
        let shape = (results.len(), function.params.len() + usize::from(variadic), function.variadic);
        (shape == (row.results.len(), row.params.len(), variadic))
            .then(|| row.slots().zip(results.iter().chain(&function.params).copied()).collect())
    }
}
