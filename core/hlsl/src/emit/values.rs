//! Values in registers: their lanes, conversions and operators.

use dixel_ir::{BinOp, CastOp, Flags, FloatPredicate, IntPredicate, Value};
use smallvec::{SmallVec, smallvec};

use super::Emitter;
use super::place::Place;
use super::types::scalar_type;
use crate::tree::{BinaryOp, Constant, UnaryOp};
use crate::types::Scalar;

pub type Lanes = SmallVec<[Value; 4]>;

/// Lanes.
impl Emitter<'_> {
    /// A vector's components. Anything else is its own only one.
    pub(super) fn lanes(&mut self, value: Value) -> Lanes {
        match self.ir.types.lanes(self.ir.type_of(value)) {
            Some(count) => (0..count).map(|lane| self.ir.extract_lane(value, lane)).collect(),
            None => smallvec![value],
        }
    }

    /// The vector of these scalars, or the only one.
    pub(super) fn gather(&mut self, lanes: &[Value]) -> Value {
        let &[first, _, ..] = lanes else { return lanes[0] };
        let scalar = self.ir.type_of(first);
        let ty = self.ir.types.vector(scalar, lanes.len() as u32);
        let unknown = self.ir.poison(scalar);
        let constants = lanes.iter().map(|&lane| if lane.is_constant() { lane } else { unknown }).collect();
        let start = self.ir.const_aggregate(ty, constants);
        let others = (0..).zip(lanes).filter(|(_, lane)| !lane.is_constant());
        others.fold(start, |vector, (number, &lane)| self.ir.insert_lane(vector, lane, number))
    }

    pub(super) fn splat(&mut self, scalar: Value, count: u32) -> Value {
        if count == 1 {
            return scalar;
        }
        let element = self.ir.type_of(scalar);
        let ty = self.ir.types.vector(element, count);
        let empty = self.ir.poison(ty);
        let first = self.ir.insert_lane(empty, scalar, 0);
        self.ir.named("splat").shuffle(first, empty, &vec![0; count as usize])
    }

    /// The components that a place means, from the value of its whole.
    pub(super) fn select_lanes(&mut self, whole: Value, place: &Place) -> Value {
        let ty = self.ir.type_of(whole);
        let Some(count) = self.ir.types.lanes(ty).filter(|_| !place.lanes.is_empty()) else {
            return self.splat(whole, place.lanes.len().max(1) as u32);
        };
        let numbers: Lanes = place.lanes.iter().map(|&lane| self.lane_number(place.whole, lane)).collect();
        match numbers.iter().map(|&number| self.ir.as_u32(number)).collect::<Option<Vec<u32>>>() {
            Some(mask) if mask.iter().copied().eq(0..count) => whole,
            Some(mask) if mask.len() > 1 => {
                let unused = self.ir.poison(ty);
                self.ir.named("swizzle").shuffle(whole, unused, &mask)
            }
            _ => {
                let lanes: Lanes = numbers.iter().map(|&number| self.ir.extract_element(whole, number)).collect();
                self.gather(&lanes)
            }
        }
    }
}

/// Arithmetic.
impl Emitter<'_> {
    /// What floating-point operations carry.
    pub(super) fn float_flags(&self) -> Flags {
        if self.options.ieee_strict { Flags::empty() } else { Flags::FAST }
    }

    pub(super) fn constant(&mut self, constant: Constant, scalar: Scalar) -> Value {
        let ty = scalar_type(scalar);
        match constant {
            Constant::Integer(value) if scalar.is_float() => self.ir.const_float(ty, value as f64),
            Constant::Integer(value) => self.ir.const_int(ty, value),
            Constant::Float(value) if scalar.is_float() => self.ir.const_float(ty, value),
            Constant::Float(value) => self.ir.const_int(ty, value as i64),
        }
    }

    /// Converts each lane.
    pub(super) fn convert(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        if scalar_type(from) == scalar_type(to) {
            return value;
        }
        let shape = self.ir.type_of(value);
        if to == Scalar::Bool {
            let zero = self.ir.const_zero(shape);
            return self.operate(BinaryOp::NotEqual, from, value, zero);
        }
        let op = match (from.is_float(), to.is_float()) {
            (true, true) if to.bits() < from.bits() => CastOp::FpTrunc,
            (true, true) => CastOp::FpExt,
            (true, false) if to.is_signed() => CastOp::FpToSi,
            (true, false) => CastOp::FpToUi,
            (false, true) if from.is_signed() => CastOp::SiToFp,
            (false, true) => CastOp::UiToFp,
            (false, false) if to.bits() < from.bits() => CastOp::Trunc,
            (false, false) if from.is_signed() => CastOp::SExt,
            (false, false) => CastOp::ZExt,
        };
        let ty = self.ir.types.with_scalar(shape, scalar_type(to));
        self.ir.named("conv").cast(op, value, ty)
    }

    pub(super) fn operate_on_one(&mut self, op: UnaryOp, scalar: Scalar, value: Value) -> Value {
        let (ty, flags) = (self.ir.type_of(value), self.float_flags());
        match op {
            UnaryOp::Negate if scalar.is_float() => self.ir.named("neg").with_flags(flags).fneg(value),
            UnaryOp::Negate => {
                let zero = self.ir.const_zero(ty);
                self.ir.named("neg").binary(BinOp::Sub, zero, value)
            }
            UnaryOp::Not | UnaryOp::Complement => self.ir.named("not").binary_int(BinOp::Xor, value, -1),
        }
    }

    /// Both operands are made of `scalar`s. Signed integers wrap, as they do on every GPU, except a `min16int`: it
    /// may be kept in more bits, so nothing says where it overflows.
    pub(super) fn operate(&mut self, op: BinaryOp, scalar: Scalar, left: Value, mut right: Value) -> Value {
        use BinOp::*;
        let (name, [float, signed, unsigned]) = match op {
            BinaryOp::Add => ("add", [FAdd, Add, Add]),
            BinaryOp::Subtract => ("sub", [FSub, Sub, Sub]),
            BinaryOp::Multiply => ("mul", [FMul, Mul, Mul]),
            BinaryOp::Divide => ("div", [FDiv, SDiv, UDiv]),
            BinaryOp::Remainder => ("rem", [FRem, SRem, URem]),
            BinaryOp::ShiftLeft => ("shl", [Shl; 3]),
            BinaryOp::ShiftRight => ("shr", [AShr, AShr, LShr]),
            BinaryOp::BitAnd | BinaryOp::And => ("and", [And; 3]),
            BinaryOp::BitOr | BinaryOp::Or => ("or", [Or; 3]),
            BinaryOp::BitXor => ("xor", [Xor; 3]),
            _ => return self.compare(op, scalar, left, right),
        };
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            right = self.ir.named("count").binary_int(And, right, (scalar.bits() - 1).into());
        }
        let (op, flags) = match (scalar.is_float(), scalar.is_signed()) {
            (true, _) => (float, self.float_flags()),
            _ if scalar == Scalar::Min16Int && matches!(signed, Add | Sub | Mul) => (signed, Flags::NSW),
            (_, true) => (signed, Flags::empty()),
            _ => (unsigned, Flags::empty()),
        };
        self.ir.named(name).with_flags(flags).binary(op, left, right)
    }

    fn compare(&mut self, op: BinaryOp, scalar: Scalar, left: Value, right: Value) -> Value {
        use IntPredicate::*;
        let (float, signed, unsigned) = match op {
            BinaryOp::Equal => (FloatPredicate::Oeq, Eq, Eq),
            BinaryOp::Less => (FloatPredicate::Olt, Slt, Ult),
            BinaryOp::LessEqual => (FloatPredicate::Ole, Sle, Ule),
            BinaryOp::Greater => (FloatPredicate::Ogt, Sgt, Ugt),
            BinaryOp::GreaterEqual => (FloatPredicate::Oge, Sge, Uge),
            _ => (FloatPredicate::Une, Ne, Ne),
        };
        let flags = self.float_flags();
        let builder = self.ir.named("cmp");
        match scalar.is_float() {
            true => builder.with_flags(flags).fcmp(float, left, right),
            false => builder.icmp(if scalar.is_signed() { signed } else { unsigned }, left, right),
        }
    }

    /// `index * factor` in an address, without an instruction where none is needed.
    pub(super) fn scaled(&mut self, index: Value, factor: u64) -> Value {
        if factor == 1 { index } else { self.ir.binary_int(BinOp::Mul, index, factor as i64) }
    }

    /// `left + right` in an address, without an instruction where none is needed.
    pub(super) fn sum(&mut self, left: Value, right: Value) -> Value {
        match (self.ir.is_zero(left), self.ir.is_zero(right)) {
            (true, _) => right,
            (_, true) => left,
            _ => self.ir.binary(BinOp::Add, left, right),
        }
    }
}
