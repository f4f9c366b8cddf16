//! Questions that peephole rules ask of a value.

use dixel_ir::{BinOp, CastOp, Constant, Flags, InstId, Intrinsic, Module, Op, Value};

pub(crate) trait Patterns {
    /// The operands of an instruction that is this binary operation.
    fn as_binary(&self, value: Value, op: BinOp) -> Option<(Value, Value)>;
    /// The left operand of such an instruction, and the integer that is its right one.
    fn as_binary_int(&self, value: Value, op: BinOp) -> Option<(Value, i64)>;
    fn as_cast(&self, value: Value, op: CastOp) -> Option<Value>;
    fn as_select(&self, value: Value) -> Option<[Value; 3]>;
    fn as_call(&self, value: Value, intrinsic: Intrinsic) -> Option<InstId>;
    /// The `x` of `xor x, -1`.
    fn as_not(&self, value: Value) -> Option<Value>;
    /// The `x` of `-x`, in any of its spellings.
    fn as_negation(&self, value: Value) -> Option<Value>;
    /// A scalar constant, or the one that fills a vector.
    fn as_splat(&self, value: Value) -> Option<Value>;
    /// An integer or a splat of one, sign-extended. `true` is -1.
    fn int(&self, value: Value) -> Option<i64>;
    fn float(&self, value: Value) -> Option<f64>;
    fn has_one_use(&self, value: Value) -> bool;
}

impl Patterns for Module {
    #[inline]
    fn as_binary(&self, value: Value, op: BinOp) -> Option<(Value, Value)> {
        let inst = value.as_inst().filter(|&inst| matches!(self[inst].op, Op::Binary(own) if own == op))?;
        Some((self.operand(inst, 0), self.operand(inst, 1)))
    }

    #[inline]
    fn as_binary_int(&self, value: Value, op: BinOp) -> Option<(Value, i64)> {
        let (left, right) = self.as_binary(value, op)?;
        Some((left, self.int(right)?))
    }

    #[inline]
    fn as_cast(&self, value: Value, op: CastOp) -> Option<Value> {
        let inst = value.as_inst().filter(|&inst| matches!(self[inst].op, Op::Cast(own) if own == op))?;
        Some(self.operand(inst, 0))
    }

    fn as_select(&self, value: Value) -> Option<[Value; 3]> {
        let inst = value.as_inst().filter(|&inst| matches!(self[inst].op, Op::Select))?;
        Some([0, 1, 2].map(|index| self.operand(inst, index)))
    }

    fn as_call(&self, value: Value, intrinsic: Intrinsic) -> Option<InstId> {
        value.as_inst().filter(|&inst| self.called_intrinsic(inst) == Some(intrinsic))
    }

    fn as_not(&self, value: Value) -> Option<Value> {
        self.as_binary_int(value, BinOp::Xor).filter(|&(_, mask)| mask == -1).map(|(inner, _)| inner)
    }

    fn as_negation(&self, value: Value) -> Option<Value> {
        let inst = value.as_inst()?;
        let is_negation = match self[inst].op {
            Op::FNeg => return Some(self.operand(inst, 0)),
            Op::Binary(BinOp::Sub) => self.is_zero(self.operand(inst, 0)),
            Op::Binary(BinOp::FSub) => self
                .float(self.operand(inst, 0))
                .is_some_and(|zero| zero == 0.0 && (zero.is_sign_negative() || self[inst].flags.contains(Flags::NSZ))),
            _ => false,
        };
        is_negation.then(|| self.operand(inst, 1))
    }

    #[inline]
    fn as_splat(&self, value: Value) -> Option<Value> {
        match self.constant(value)? {
            Constant::Aggregate(lanes) if self.types.is_vector(self.type_of(value)) => {
                lanes.iter().all(|&lane| lane == lanes[0]).then(|| lanes[0])
            }
            _ => Some(value),
        }
    }

    #[inline]
    fn int(&self, value: Value) -> Option<i64> {
        match self.constant(value)? {
            Constant::Zero => self.types.is_int(self.types.scalar(self.type_of(value))).then_some(0),
            _ => self.as_i64(self.as_splat(value)?),
        }
    }

    #[inline]
    fn float(&self, value: Value) -> Option<f64> {
        match self.constant(value)? {
            Constant::Zero => self.types.scalar(self.type_of(value)).is_float().then_some(0.0),
            _ => self.as_f64(self.as_splat(value)?),
        }
    }

    #[inline]
    fn has_one_use(&self, value: Value) -> bool {
        self.only_user(value).is_some()
    }
}

/// Whether constants that were combined by `op` gave a number that neither overflowed nor all but vanished.
pub(crate) fn is_ordinary(module: &Module, op: BinOp, constant: Value) -> bool {
    let least = if module.type_of(constant) == dixel_ir::TypeId::HALF { 6.2e-5 } else { f64::from(f32::MIN_POSITIVE) };
    let may_be_small = matches!(op, BinOp::FAdd | BinOp::FSub);
    module.float(constant).is_some_and(|number| number.is_finite() && (may_be_small || number.abs() >= least))
}
