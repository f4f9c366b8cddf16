//! Folding that goes as far as a device would, where LLVM gives poison or leaves a constant expression.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{BinOp, CastOp, Constant, Flags, Module, Op, TypeId, Value};

impl Module {
    /// As [`Module::fold`], but gives Direct3D's number for a long shift, a division by zero or a conversion that
    /// overflows, and works out a bitcast that changes the number of lanes.
    pub fn fold_as_device(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::Binary(_) | Op::Cast(CastOp::FpToSi | CastOp::FpToUi), _) => self.fold_arithmetic(op, ty, operands),
            (Op::Cast(CastOp::BitCast), &[value]) => {
                self.fold_regrouping(ty, value).or_else(|| self.fold(op, flags, ty, operands))
            }
            _ => self.fold(op, flags, ty, operands),
        }
    }

    /// Whether a constant is built of numbers alone, and so could hide an expression that can be worked out.
    pub fn may_hold_unfolded(&self, value: Value) -> bool {
        self.constant_depth(value) > 0 && !self.names_global(value)
    }

    /// Works out the expressions within a constant. `known` remembers them, as constants share their parts.
    pub fn fold_within(&mut self, value: Value, known: &mut FxHashMap<Value, Value>) -> Value {
        if !self.may_hold_unfolded(value) {
            return value;
        }
        if let Some(&plain) = known.get(&value) {
            return plain;
        }
        let operands: Vec<_> = self.operands_of(value).into_iter().map(|part| self.fold_within(part, known)).collect();
        let ty = self.type_of(value);
        let plain = match self.constant(value) {
            Some(Constant::Expr(expression)) => {
                let (op, flags) = (expression.op, expression.flags);
                self.fold_as_device(op, flags, ty, &operands).unwrap_or(value)
            }
            _ => self.const_aggregate(ty, operands),
        };
        known.insert(value, plain);
        plain
    }

    /// The bits of plain numbers, cut into another count of lanes. An undefined lane counts as zero.
    fn fold_regrouping(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        let (from, count) = (self.type_of(value), self.types.lanes(ty));
        if count == self.types.lanes(from) || self.is_undefined(value) {
            return None;
        }
        let (scalar, old_width) = (self.types.scalar(ty), self.types.scalar_bits(self.types.scalar(from))?);
        let width = self.types.scalar_bits(scalar)?;
        let old_lanes = self.lanes_of(value)?;
        let bits_of = |lane: Value| self.as_bits(lane).or(self.is_undefined(lane).then_some(0));
        let old: Vec<u128> = old_lanes.into_iter().map(bits_of).collect::<Option<_>>()?;
        let bit = |at: u32| old[(at / old_width) as usize] >> (at % old_width) & 1;
        let lane = |lane: u32| (0..width).fold(0, |bits, at| bits | bit(lane * width + at) << at);
        let lanes: Vec<Value> = (0..count.unwrap_or(1)).map(|index| self.const_bits(scalar, lane(index))).collect();
        Some(if count.is_some() { self.const_aggregate(ty, lanes) } else { lanes[0] })
    }

    fn fold_arithmetic(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        if let Some(lanes) = self.types.lanes(ty) {
            let lane = |lane: u32| {
                let of_lane = |&operand: &Value| self.const_element(operand, lane.into());
                let scalars: SmallVec<[Value; 2]> = operands.iter().map(of_lane).collect::<Option<_>>()?;
                self.fold_arithmetic(op, self.types.scalar(ty), &scalars)
            };
            let lanes = (0..lanes).map(lane).collect::<Option<_>>()?;
            return Some(self.const_aggregate(ty, lanes));
        }
        let folded = self.fold(op, Flags::empty(), ty, operands)?;
        if !self.is_poison(folded) || operands.iter().any(|&operand| self.as_bits(operand).is_none()) {
            return Some(folded);
        }
        let width = self.types.scalar_bits(ty)?;
        let bits = match (op, operands) {
            (Op::Binary(BinOp::Shl | BinOp::LShr | BinOp::AShr), &[value, count]) => {
                let count = self.const_bits(ty, self.as_bits(count)? % u128::from(width));
                return self.fold(op, Flags::empty(), ty, &[value, count]);
            }
            (Op::Binary(_), &[_, divisor]) if self.is_zero(divisor) => u128::MAX,
            (Op::Binary(BinOp::SDiv), &[least, _]) => return Some(least),
            (Op::Cast(cast), &[value]) => match (cast == CastOp::FpToSi, self.as_f64(value)?) {
                (true, x) if x > 0.0 => (1 << (width - 1)) - 1,
                (true, x) if x < 0.0 => 1 << (width - 1),
                (false, x) if x > 0.0 => u128::MAX,
                _ => 0,
            },
            _ => 0,
        };
        Some(self.const_bits(ty, bits))
    }
}
