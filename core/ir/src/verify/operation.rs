//! The types and flags of one operation, whether it is an instruction or a constant expression.

use smallvec::SmallVec;

use super::type_name;
use crate::{
    AtomicOrdering, BinOp, CastOp, Constant, Diagnostic, Flags, Module, Op, POISON_LANE, RmwOp, Type, TypeId, Types,
    Value,
};

/// Checks that `op` with these flags and operands gives a `result`.
pub(crate) fn check_operation(
    module: &Module,
    op: Op,
    flags: Flags,
    result: TypeId,
    operands: &[Value],
) -> Result<(), Diagnostic> {
    let given: SmallVec<[TypeId; 8]> = operands.iter().map(|&operand| module.type_of(operand)).collect();
    let operation = Operation { module, types: &module.types, result, operands, given: &given };
    if let (false, rule) = operation.rule(op) {
        return Err(operation.error(op, rule));
    }
    let stray = flags - allowed_flags(&module.types, op, result);
    match Flags::WORDS.iter().find(|(_, flag)| !stray.is_empty() && stray.contains(*flag)) {
        Some((word, _)) => Err(Diagnostic::error(format!("this '{}' cannot be '{word}'", op.name()))),
        None => Ok(()),
    }
}

/// The type of the member of an array or struct that `indices` lead to.
pub(crate) fn member_type(types: &Types, aggregate: TypeId, indices: &[u32]) -> Option<TypeId> {
    indices.iter().map(|&index| u64::from(index)).try_fold(aggregate, |ty, index| {
        types.element(ty, index).filter(|_| types.is_aggregate(ty) && Some(index) < types.element_count(ty))
    })
}

fn allowed_flags(types: &Types, op: Op, result: TypeId) -> Flags {
    use BinOp::*;
    match op {
        Op::Binary(Add | Sub | Mul | Shl) | Op::Cast(CastOp::Trunc) => Flags::NUW | Flags::NSW,
        Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
        Op::Binary(Or) => Flags::DISJOINT,
        Op::Binary(FAdd | FSub | FMul | FDiv | FRem) | Op::FNeg | Op::FCmp(_) => Flags::FAST,
        Op::Cast(CastOp::FpTrunc | CastOp::FpExt) => Flags::FAST,
        Op::Cast(CastOp::ZExt | CastOp::UiToFp) => Flags::NNEG,
        Op::ICmp(_) => Flags::SAMESIGN,
        Op::Gep { .. } => Flags::INBOUNDS | Flags::NUW,
        Op::Load { .. } | Op::Store { .. } | Op::CmpXchg { .. } | Op::AtomicRmw { .. } => Flags::VOLATILE,
        Op::Phi | Op::Select | Op::Call(_) if holds_floats(types, result) => Flags::FAST,
        _ => Flags::empty(),
    }
}

fn holds_floats(types: &Types, mut ty: TypeId) -> bool {
    while let Some(first) = types[ty].parts().next().filter(|_| types.element_count(ty).is_some()) {
        ty = first;
    }
    ty.is_float()
}

struct Operation<'m> {
    module: &'m Module,
    types: &'m Types,
    result: TypeId,
    operands: &'m [Value],
    /// The types of the operands.
    given: &'m [TypeId],
}

impl Operation<'_> {
    /// Whether the operation is well typed, and what it takes for that.
    fn rule(&self, op: Op) -> (bool, &'static str) {
        let (types, result) = (self.types, self.result);
        let is_label = |&ty: &TypeId| ty == TypeId::LABEL;
        match (op, self.given) {
            (Op::Ret, [] | [_]) | (Op::Unreachable, []) => (true, ""),
            (Op::Br, given) => (
                matches!(given, [TypeId::LABEL] | [TypeId::I1, TypeId::LABEL, TypeId::LABEL]),
                "takes a label, or an i1 and two labels",
            ),
            (Op::Switch, _) => (self.is_switch(), "takes an integer, and constants of its type that each have a label"),
            (Op::IndirectBr, [address, targets @ ..]) => {
                (types.is_pointer(*address) && targets.iter().all(is_label), "takes a pointer and labels")
            }
            (Op::FNeg, &[ty]) => (ty == result && self.is_float(ty), "takes a floating-point value"),
            (Op::Freeze, &[ty]) => (ty == result && self.is_data(ty), "takes data"),
            (Op::Binary(op), &[a, b]) if op.is_float() => {
                (a == b && a == result && self.is_float(self.unscaled(a)), "takes floating-point values of one type")
            }
            (Op::Binary(_), &[a, b]) => {
                (a == b && a == result && self.is_int(self.unscaled(a)), "takes integers of one type")
            }
            (Op::Cast(op), &[from]) => self.cast_rule(op, from),
            (Op::ICmp(_), &[a, b]) => (
                a == b && (self.is_int(a) || self.is_pointer(a)) && self.is_mask(result, a),
                "takes integers or pointers of one type",
            ),
            (Op::FCmp(_), &[a, b]) => {
                (a == b && self.is_float(a) && self.is_mask(result, a), "takes floating-point values of one type")
            }
            (Op::Select, &[condition, a, b]) => (
                a == b && a == result && self.is_data(a) && (condition == TypeId::I1 || self.is_mask(condition, a)),
                "takes an i1, or one for each lane, and two values of one type",
            ),
            (Op::Phi, given) => (
                self.is_data(result) && given.chunks(2).all(|pair| pair == [result, TypeId::LABEL]),
                "takes values of its own type",
            ),
            (Op::Call(info), [args @ .., callee]) => (
                types.is_pointer(*callee) && self.is_call(self.module[info].function_type, args),
                "takes the arguments of its function type",
            ),
            (Op::VaArg, &[list]) => (types.is_pointer(list), "takes a pointer"),
            (Op::DebugRecord(kind), given) => (
                given.len() == [4, 4, 7, 2][kind as usize] && given.iter().all(|&ty| ty == TypeId::METADATA),
                "has the wrong number of operands",
            ),
            _ => self
                .element_rule(op)
                .or_else(|| self.memory_rule(op))
                .unwrap_or((false, "has the wrong number of operands")),
        }
    }

    fn element_rule(&self, op: Op) -> Option<(bool, &'static str)> {
        let (types, result) = (self.types, self.result);
        let is_lane = |vector, lane| types.is_vector(vector) && types.scalar(vector) == lane;
        Some(match (op, self.given) {
            (Op::ExtractElement, &[vector, index]) => {
                (is_lane(vector, result) && types.is_int(index), "takes a vector and an integer")
            }
            (Op::InsertElement, &[vector, lane, index]) => (
                vector == result && is_lane(vector, lane) && types.is_int(index),
                "takes a vector, one of its elements and an integer",
            ),
            (Op::ShuffleVector(mask), &[a, b]) => {
                let (mask, lanes) = (&self.module[mask], types.lanes(a).unwrap_or(0));
                let is_mask = mask.iter().all(|&lane| lane == POISON_LANE || lane < 2 * lanes);
                let gives = is_lane(a, types.scalar(result)) && types.lanes(result) == Some(mask.len() as u32);
                (a == b && is_mask && gives, "takes two vectors of one type, and a mask that picks from their lanes")
            }
            (Op::ExtractValue(indices), &[whole]) => (
                member_type(types, whole, &self.module[indices]) == Some(result),
                "takes an aggregate and the indices of a member",
            ),
            (Op::InsertValue(indices), &[whole, member]) => (
                whole == result && member_type(types, whole, &self.module[indices]) == Some(member),
                "takes an aggregate and a value of the indexed member's type",
            ),
            _ => return None,
        })
    }

    fn memory_rule(&self, op: Op) -> Option<(bool, &'static str)> {
        use AtomicOrdering::*;
        let (types, result) = (self.types, self.result);
        Some(match (op, self.given) {
            (Op::Alloca { allocated, .. }, &[count]) => {
                (self.is_data(allocated) && types.is_int(count) && types.is_pointer(result), "takes an integer count")
            }
            (Op::Load { atomic: None, .. }, &[pointer]) => {
                (types.is_pointer(pointer) && self.is_data(result), "takes a pointer")
            }
            (Op::Store { atomic: None, .. }, &[value, pointer]) => {
                (types.is_pointer(pointer) && self.is_data(value), "takes a value and a pointer")
            }
            (Op::Load { atomic: Some(atomic), .. }, &[pointer]) => (
                self.is_atomic(pointer, result) && !matches!(atomic.ordering, Release | AcqRel),
                "is atomic, so it takes a pointer to a scalar of whole bytes and cannot release",
            ),
            (Op::Store { atomic: Some(atomic), .. }, &[value, pointer]) => (
                self.is_atomic(pointer, value) && !matches!(atomic.ordering, Acquire | AcqRel),
                "is atomic, so it takes a scalar of whole bytes and a pointer and cannot acquire",
            ),
            (Op::Gep { source }, [_, ..]) => (
                self.is_gep(source),
                "takes a pointer and integers that lead into its type, with constant i32s for fields",
            ),
            (Op::Fence(atomic), []) => (atomic.ordering > Monotonic, "must acquire or release"),
            (Op::CmpXchg { success, failure, .. }, &[pointer, a, b]) => {
                let is_ordered = success.ordering != Unordered && !matches!(failure, Unordered | Release | AcqRel);
                let gives = types.as_struct(result).is_some_and(|pair| *pair.fields == [a, TypeId::I1]);
                (
                    a == b && self.is_atomic(pointer, a) && !self.is_float(a) && is_ordered && gives,
                    "takes a pointer, two integers of one type and orderings that suit it",
                )
            }
            (Op::AtomicRmw { op, atomic, .. }, &[pointer, value]) => {
                let wants_float = (RmwOp::FAdd..=RmwOp::FMinimum).contains(&op);
                let suits = op == RmwOp::Xchg || if wants_float { self.is_float(value) } else { types.is_int(value) };
                (
                    suits && value == result && self.is_atomic(pointer, value) && atomic.ordering != Unordered,
                    "takes a pointer, a value that suits its operation and an ordering",
                )
            }
            _ => return None,
        })
    }

    fn cast_rule(&self, op: CastOp, from: TypeId) -> (bool, &'static str) {
        let (types, to) = (self.types, self.result);
        let [from_bits, to_bits] = [from, to].map(|ty| types.scalar_bits(types.scalar(ty)));
        let [from_space, to_space] = [from, to].map(|ty| types.address_space(types.scalar(ty)));
        let (ints, floats) = (self.is_int(from) && self.is_int(to), self.is_float(from) && self.is_float(to));
        let (is_valid, rule) = match op {
            CastOp::Trunc => (ints && from_bits > to_bits, "makes integers narrower"),
            CastOp::ZExt | CastOp::SExt => (ints && from_bits < to_bits, "makes integers wider"),
            CastOp::FpTrunc => (floats && from_bits > to_bits, "makes floating-point values narrower"),
            CastOp::FpExt => (floats && from_bits < to_bits, "makes floating-point values wider"),
            CastOp::FpToUi | CastOp::FpToSi => {
                (self.is_float(from) && self.is_int(to), "turns floating-point values into integers")
            }
            CastOp::UiToFp | CastOp::SiToFp => {
                (self.is_int(from) && self.is_float(to), "turns integers into floating-point values")
            }
            CastOp::PtrToInt => (from_space.is_some() && self.is_int(to), "turns pointers into integers"),
            CastOp::IntToPtr => (self.is_int(from) && to_space.is_some(), "turns integers into pointers"),
            CastOp::AddrSpaceCast => {
                (from_space.zip(to_space).is_some_and(|(a, b)| a != b), "moves pointers to another address space")
            }
            CastOp::BitCast if from_space.is_some() => (from_space == to_space, "keeps a pointer in its address space"),
            CastOp::BitCast if from == to && types.as_target(to).is_some() => return (true, ""),
            CastOp::BitCast => {
                let is_valid = from_bits.and(to_bits).is_some() && types.bit_size(from) == types.bit_size(to);
                return (is_valid, "keeps the size of a number or vector");
            }
        };
        (is_valid && types.lanes(from) == types.lanes(to), rule)
    }

    fn is_switch(&self) -> bool {
        let [ty, TypeId::LABEL, cases @ ..] = self.given else { return false };
        let is_number = |&case: &Value| matches!(self.module.constant(case), Some(Constant::Int(_)));
        self.types.is_int(*ty)
            && cases.chunks(2).all(|case| case == [*ty, TypeId::LABEL])
            && self.operands[2..].iter().step_by(2).all(is_number)
    }

    fn is_call(&self, function_type: TypeId, args: &[TypeId]) -> bool {
        self.types.as_function(function_type).is_some_and(|function| {
            let has_room = function.variadic || args.len() == function.params.len();
            function.result == self.result
                && has_room
                && args.starts_with(&function.params)
                && !args.contains(&TypeId::LABEL)
        })
    }

    fn is_gep(&self, source: TypeId) -> bool {
        let (types, lanes) = (self.types, self.types.lanes(self.result));
        let step = |ty: TypeId, &index: &Value| match types[ty] {
            Type::Struct(_) => types.element(ty, self.field_number(index)?),
            _ => types.element(ty, 0),
        };
        self.is_pointer(self.result)
            && types.scalar(self.given[0]) == types.scalar(self.result)
            && self.given[1..].iter().all(|&index| self.is_int(index))
            && self.given.iter().all(|&ty| !types.is_vector(ty) || types.lanes(ty) == lanes)
            && self.given.iter().any(|&ty| types.lanes(ty) == lanes)
            && self.operands.iter().skip(2).try_fold(source, step).is_some()
    }

    /// A constant `i32`, or a splat of one.
    fn field_number(&self, index: Value) -> Option<u64> {
        if self.types.scalar(self.module.type_of(index)) != TypeId::I32 {
            return None;
        }
        match self.module.constant(index)? {
            Constant::Zero => Some(0),
            Constant::Aggregate(lanes) if lanes.iter().all(|lane| *lane == lanes[0]) => self.module.as_u64(lanes[0]),
            _ => self.module.as_u64(index),
        }
    }

    fn is_atomic(&self, pointer: TypeId, value: TypeId) -> bool {
        let is_scalar = self.types.is_int(value) || self.is_float(value) || self.types.is_pointer(value);
        self.types.is_pointer(pointer) && is_scalar && matches!(self.types.bit_size(value), 8 | 16 | 32 | 64 | 128)
    }

    fn unscaled(&self, ty: TypeId) -> TypeId {
        self.types.as_scalable_vector(ty).map_or(ty, |(element, _)| element)
    }

    fn is_int(&self, ty: TypeId) -> bool {
        self.types.is_int(self.types.scalar(ty))
    }

    fn is_float(&self, ty: TypeId) -> bool {
        self.types.scalar(ty).is_float()
    }

    fn is_pointer(&self, ty: TypeId) -> bool {
        self.types.is_pointer(self.types.scalar(ty))
    }

    /// Whether `mask` is an `i1` for each lane of `shape`.
    fn is_mask(&self, mask: TypeId, shape: TypeId) -> bool {
        self.types.scalar(mask) == TypeId::I1 && self.types.lanes(mask) == self.types.lanes(shape)
    }

    fn is_data(&self, ty: TypeId) -> bool {
        !matches!(self.types[ty], Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_))
    }

    #[cold]
    fn error(&self, op: Op, rule: &str) -> Diagnostic {
        let given: Vec<String> = self.given.iter().take(6).map(|&ty| type_name(self.module, ty)).collect();
        let mut message = format!("'{}' {rule}", op.name());
        if !given.is_empty() {
            message += &format!("; here it is given {}", given.join(", "));
        }
        if self.result != TypeId::VOID {
            message += &format!(" to make {}", type_name(self.module, self.result));
        }
        Diagnostic::error(message)
    }
}
