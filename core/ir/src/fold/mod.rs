//! The constant folder. This file has LLVM's rules, with its results for undef and poison.

mod calls;
mod device;

use std::cmp::Ordering;

use crate::{
    BinOp, CastOp, Constant, Flags, IntPredicate, Module, Op, POISON_LANE, TypeId, Value, float, limits, sign_extend,
};

impl Module {
    /// The constant that an operation on constants gives, which may be a constant expression.
    #[inline]
    pub fn fold(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Option<Value> {
        if operands.is_empty() || !operands.iter().all(|operand| operand.is_constant()) {
            return None;
        }
        let has_expression = matches!(
            op,
            Op::Gep { .. }
                | Op::Binary(BinOp::Add | BinOp::Sub | BinOp::Xor)
                | Op::Cast(
                    CastOp::Trunc | CastOp::PtrToInt | CastOp::IntToPtr | CastOp::BitCast | CastOp::AddrSpaceCast
                )
        );
        if has_expression && operands.iter().all(|&operand| self.constant_depth(operand) < limits::NESTING) {
            Some(self.const_expr(op, flags, ty, operands))
        } else {
            self.fold_plain(op, ty, operands)
        }
    }

    /// Folds without making a constant expression.
    pub(crate) fn fold_plain(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::Gep { .. }, &[pointer, ref indices @ ..]) => self.fold_gep(ty, pointer, indices),
            (Op::ExtractElement, &[vector, index]) => match self.lane_index(vector, index)? {
                Some(lane) => self.const_element(vector, lane),
                None => Some(self.poison(ty)),
            },
            (Op::InsertElement, &[vector, element, index]) => match self.lane_index(vector, index)? {
                Some(lane) => self.with_element(vector, element, &[lane as u32]),
                None => Some(self.poison(ty)),
            },
            (Op::ShuffleVector(mask), &[first, second]) => self.fold_shuffle(ty, first, second, self[mask].to_vec()),
            (Op::ExtractValue(path), &[aggregate]) => {
                let path = self[path].to_vec();
                path.iter().try_fold(aggregate, |outer, &index| self.const_element(outer, index.into()))
            }
            (Op::InsertValue(path), &[aggregate, element]) => {
                let path = self[path].to_vec();
                self.with_element(aggregate, element, &path)
            }
            (Op::Cast(CastOp::BitCast), &[value]) if self.type_of(value) == ty => Some(value),
            (Op::Cast(cast), &[value]) if self.is_uniform(cast, value) => Some(self.cast_uniform(cast, value, ty)),
            (Op::Select, &[condition, if_true, if_false]) if !self.types.is_vector(self.type_of(condition)) => {
                self.fold_select(condition, if_true, if_false)
            }
            (Op::FNeg | Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select, _) => {
                let lanes = self.types.lanes(ty);
                if operands.iter().any(|&operand| self.types.lanes(self.type_of(operand)) != lanes) {
                    return None;
                }
                match lanes {
                    Some(lanes) => self.fold_lanes(op, ty, lanes, operands),
                    None => self.fold_scalar(op, ty, operands),
                }
            }
            _ => None,
        }
    }

    fn fold_lanes(&mut self, op: Op, ty: TypeId, lanes: u32, operands: &[Value]) -> Option<Value> {
        let element = self.types.scalar(ty);
        let mut fold_lane = |lane: u32| {
            let scalars: Option<Vec<Value>> =
                operands.iter().map(|&operand| self.const_element(operand, lane.into())).collect();
            self.fold(op, Flags::empty(), element, &scalars?)
        };
        let elements: Option<Vec<Value>> = (0..lanes).map(&mut fold_lane).collect();
        Some(self.const_aggregate(ty, elements?))
    }

    fn fold_scalar(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        if operands.iter().any(|&operand| self.is_poison(operand)) {
            return Some(self.poison(ty));
        }
        let from = self.type_of(*operands.first()?);
        let width = self.types.scalar_bits(from)?;
        let bits = match (op, operands) {
            (Op::FNeg, &[value]) if self.is_undefined(value) => return Some(value),
            (Op::FNeg, &[value]) => Some(self.as_bits(value)? ^ 1 << (width - 1)),
            (Op::Binary(op), &[left, right]) if self.is_undefined(left) || self.is_undefined(right) => {
                return self.fold_undef_binary(op, left, right);
            }
            (Op::Binary(op), &[left, right]) if op.is_float() => {
                Some(float::binary(op, ty, self.as_bits(left)? as u64, self.as_bits(right)? as u64)?.into())
            }
            (Op::Binary(op), &[left, right]) => int_binary(op, width, self.as_bits(left)?, self.as_bits(right)?),
            (Op::ICmp(predicate), &[left, right]) => {
                Some(int_compare(predicate, width, self.as_bits(left)?, self.as_bits(right)?).into())
            }
            (Op::FCmp(predicate), &[left, right]) => {
                let outcome = match float::compare(from, self.as_bits(left)? as u64, self.as_bits(right)? as u64) {
                    Some(Ordering::Equal) => 1,
                    Some(Ordering::Greater) => 2,
                    Some(Ordering::Less) => 4,
                    None => 8,
                };
                Some((predicate as u8 & outcome != 0).into())
            }
            (Op::Cast(cast), &[value]) => {
                cast_bits(cast, self.as_bits(value)?, (from, width), (ty, self.types.scalar_bits(ty)?))
            }
            _ => return None,
        };
        Some(match bits {
            Some(bits) => self.const_bits(ty, bits),
            None => self.poison(ty),
        })
    }

    /// Picks the value for an undef operand that gives the simplest result.
    fn fold_undef_binary(&mut self, op: BinOp, left: Value, right: Value) -> Option<Value> {
        let ty = self.type_of(left);
        let both = left == right;
        Some(match op {
            BinOp::Xor if both => self.const_zero(ty),
            BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem if self.is_zero(right) => self.poison(ty),
            BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem | BinOp::Shl | BinOp::LShr | BinOp::AShr => {
                if self.is_undefined(right) { self.poison(ty) } else { self.const_zero(ty) }
            }
            BinOp::Add | BinOp::Sub | BinOp::Xor => self.undef(ty),
            _ if both => left,
            BinOp::And | BinOp::Mul => self.const_zero(ty),
            BinOp::Or => self.const_int(ty, -1),
            _ => self.const_bits(ty, float::convert(0x7ff8 << 48, TypeId::DOUBLE, ty).into()),
        })
    }

    /// Whether a cast gives the same for every bit of `value`, whatever the types' shapes.
    fn is_uniform(&self, cast: CastOp, value: Value) -> bool {
        self.is_undefined(value) || (self.is_zero(value) && cast != CastOp::AddrSpaceCast)
    }

    fn cast_uniform(&mut self, cast: CastOp, value: Value, ty: TypeId) -> Value {
        let constrains_bits = matches!(cast, CastOp::ZExt | CastOp::SExt | CastOp::UiToFp | CastOp::SiToFp);
        match self.constant(value) {
            Some(Constant::Poison) => self.poison(ty),
            Some(Constant::Undef) if !constrains_bits => self.undef(ty),
            _ => self.const_zero(ty),
        }
    }

    fn fold_select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Option<Value> {
        match self.constant(condition)? {
            Constant::Poison => Some(self.poison(self.type_of(if_true))),
            Constant::Undef if self.is_undefined(if_true) => Some(if_true),
            Constant::Undef | Constant::Int(0) => Some(if_false),
            Constant::Int(_) => Some(if_true),
            _ => None,
        }
    }

    fn fold_gep(&mut self, ty: TypeId, pointer: Value, indices: &[Value]) -> Option<Value> {
        match self.constant(pointer) {
            Some(Constant::Poison) => return Some(self.poison(ty)),
            Some(Constant::Undef) => return Some(self.undef(ty)),
            _ => {}
        }
        let stays = indices.iter().all(|&index| self.is_zero(index) || self.is_undefined(index));
        stays.then(|| if self.type_of(pointer) == ty { pointer } else { self.const_splat(ty, pointer) })
    }

    /// `Some(None)` if the index is undefined or past the last lane.
    fn lane_index(&self, vector: Value, index: Value) -> Option<Option<u64>> {
        if self.is_undefined(index) {
            return Some(None);
        }
        let (lane, lanes) = (self.as_bits(index)?, self.types.lanes(self.type_of(vector))?);
        Some((lane < lanes.into()).then_some(lane as u64))
    }

    fn fold_shuffle(&mut self, ty: TypeId, first: Value, second: Value, mask: Vec<u32>) -> Option<Value> {
        let lanes = self.types.lanes(self.type_of(first))?;
        let pick = |lane: u32| match lane {
            POISON_LANE => Some(self.poison(self.types.scalar(ty))),
            _ if lane < lanes => self.const_element(first, lane.into()),
            _ => self.const_element(second, (lane - lanes).into()),
        };
        let elements: Option<Vec<Value>> = mask.into_iter().map(pick).collect();
        Some(self.const_aggregate(ty, elements?))
    }

    /// `aggregate` with `element` at `path`. A long array is left unfolded, as each fold copies it.
    fn with_element(&mut self, aggregate: Value, element: Value, path: &[u32]) -> Option<Value> {
        let Some((&index, rest)) = path.split_first() else { return Some(element) };
        let ty = self.type_of(aggregate);
        let count = self.types.element_count(ty).filter(|&count| count <= limits::VECTOR_LANES.into())?;
        let mut elements: Vec<Value> = (0..count).map(|at| self.const_element(aggregate, at)).collect::<Option<_>>()?;
        let slot = elements.get_mut(index as usize)?;
        *slot = self.with_element(*slot, element, rest)?;
        Some(self.const_aggregate(ty, elements))
    }
}

/// `None` stands for poison.
fn int_binary(op: BinOp, width: u32, left: u128, right: u128) -> Option<u128> {
    let (signed_left, signed_right) = (sign_extend(left, width), sign_extend(right, width));
    let shift = || (right < width.into()).then_some(right as u32);
    let overflows = signed_right == -1 && left == 1 << (width - 1);
    Some(match op {
        BinOp::Add => left.wrapping_add(right),
        BinOp::Sub => left.wrapping_sub(right),
        BinOp::Mul => left.wrapping_mul(right),
        BinOp::UDiv => left.checked_div(right)?,
        BinOp::URem => left.checked_rem(right)?,
        BinOp::SDiv if !overflows => signed_left.checked_div(signed_right)? as u128,
        BinOp::SRem if !overflows => signed_left.checked_rem(signed_right)? as u128,
        BinOp::Shl => left << shift()?,
        BinOp::LShr => left >> shift()?,
        BinOp::AShr => (signed_left >> shift()?) as u128,
        BinOp::And => left & right,
        BinOp::Or => left | right,
        BinOp::Xor => left ^ right,
        _ => return None,
    })
}

fn int_compare(predicate: IntPredicate, width: u32, left: u128, right: u128) -> bool {
    let signed = sign_extend(left, width).cmp(&sign_extend(right, width));
    let order = if predicate.is_signed() { signed } else { left.cmp(&right) };
    match predicate {
        IntPredicate::Eq => order.is_eq(),
        IntPredicate::Ne => order.is_ne(),
        IntPredicate::Ugt | IntPredicate::Sgt => order.is_gt(),
        IntPredicate::Uge | IntPredicate::Sge => order.is_ge(),
        IntPredicate::Ult | IntPredicate::Slt => order.is_lt(),
        IntPredicate::Ule | IntPredicate::Sle => order.is_le(),
    }
}

/// Casts between numbers, each type given with its width. `None` stands for poison.
fn cast_bits(
    cast: CastOp,
    bits: u128,
    (from, from_width): (TypeId, u32),
    (to, to_width): (TypeId, u32),
) -> Option<u128> {
    let signed = sign_extend(bits, from_width);
    Some(match cast {
        CastOp::SExt => signed as u128,
        CastOp::FpTrunc | CastOp::FpExt => float::convert(bits as u64, from, to).into(),
        CastOp::FpToUi | CastOp::FpToSi => float::to_int(bits as u64, from, to_width, cast == CastOp::FpToSi)?,
        CastOp::UiToFp => float::from_int(bits, false, to).into(),
        CastOp::SiToFp => float::from_int(signed.unsigned_abs(), signed < 0, to).into(),
        _ => bits,
    })
}
