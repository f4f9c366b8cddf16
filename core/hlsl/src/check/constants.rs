//! Values that are known while checking: array lengths, case labels, template arguments and literals.

use dixel_ir::{sign_extend, truncate};
use smallvec::{SmallVec, smallvec};

use super::Checker;
use crate::syntax::ast;
use crate::tree::{Argument, BinaryOp, Constant, ExprId, ExprKind, UnaryOp};
use crate::types::Scalar;

/// The leaves of a value that has one scalar type.
pub type Lanes = SmallVec<[Constant; 4]>;

/// A longer table is not looked into.
const MOST_LEAVES: u64 = 64;

impl Checker<'_> {
    /// The value of an integer constant expression. If it is none, that is reported as a fault of `what`.
    pub(super) fn integer_constant(&mut self, syntax: &ast::Expr, what: &str) -> Option<i64> {
        let expr = self.expr(syntax);
        self.require_integer(expr, what)
    }

    pub(super) fn require_integer(&mut self, expr: ExprId, what: &str) -> Option<i64> {
        let value = self.known_integer(expr);
        if value.is_none() && !self.is_wrong(expr) {
            self.error(self.span_of(expr), format!("{what} must be an integer constant expression"));
        }
        value
    }

    pub(super) fn known_integer(&self, expr: ExprId) -> Option<i64> {
        match self.evaluate(expr)?[..] {
            [Constant::Integer(value)] => Some(value),
            _ => None,
        }
    }

    fn scalar_inside(&self, expr: ExprId) -> Option<Scalar> {
        self.program.types.scalar(self.program.types.innermost(self.type_of(expr)))
    }

    pub(super) fn evaluate(&self, expr: ExprId) -> Option<Lanes> {
        // 16-bit floats are left to the optimizer, which rounds them.
        let scalar = self.scalar_inside(expr).filter(|scalar| !scalar.is_float() || scalar.bits() > 16)?;
        let converted = |part: ExprId| {
            let from = self.scalar_inside(part)?;
            Some(self.evaluate(part)?.into_iter().map(move |lane| convert(lane, from, scalar)))
        };
        let leaves = || Some(self.summary(self.type_of(expr)).leaves).filter(|&leaves| leaves <= MOST_LEAVES);
        match &self.program.exprs[expr].kind {
            ExprKind::Constant(value) => Some(smallvec![*value]),
            ExprKind::Variable(variable) => self.known_values.get(variable).cloned(),
            ExprKind::Swizzle(base, lanes) => {
                let base = self.evaluate(*base)?;
                lanes.iter().map(|&lane| base.get(usize::from(lane)).copied()).collect()
            }
            ExprKind::Index(base, index) => {
                let (width, index) = (leaves()? as usize, usize::try_from(self.known_integer(*index)?).ok()?);
                self.evaluate(*base)?.chunks(width.max(1)).nth(index).map(Lanes::from)
            }
            ExprKind::Convert(operand) => Some(converted(*operand)?.collect()),
            ExprKind::Flat(parts) => {
                let (count, mut lanes) = (leaves()?, Lanes::new());
                parts.iter().try_for_each(|&part| converted(part).map(|more| lanes.extend(more)))?;
                lanes.truncate(count as usize);
                Some(lanes)
            }
            ExprKind::Unary(op, operand) => {
                Some(self.evaluate(*operand)?.iter().map(|&lane| unary(*op, lane, scalar)).collect())
            }
            ExprKind::Binary(op, left, right) => {
                let (operands, left, right) =
                    (self.scalar_inside(*left)?, self.evaluate(*left)?, self.evaluate(*right)?);
                left.iter().zip(&right).map(|(&left, &right)| binary(*op, left, right, operands)).collect()
            }
            ExprKind::Conditional(condition, yes, no) => {
                self.evaluate(if self.known_integer(*condition)? != 0 { *yes } else { *no })
            }
            ExprKind::Select(condition, yes, no) => {
                let (condition, yes, no) = (self.evaluate(*condition)?, self.evaluate(*yes)?, self.evaluate(*no)?);
                let lanes = condition.iter().cycle().zip(yes.into_iter().zip(no));
                Some(lanes.map(|(&holds, (yes, no))| if holds == Constant::Integer(0) { no } else { yes }).collect())
            }
            ExprKind::Builtin(builtin, arguments) if matches!(builtin.name(), "asint" | "asuint" | "asfloat") => {
                let [Argument::In(operand)] = arguments[..] else { return None };
                let reinterpret = |lane| {
                    let bits = match lane {
                        Constant::Integer(value) => value as u32,
                        Constant::Float(value) => (value as f32).to_bits(),
                    };
                    let number = Some(f32::from_bits(bits)).filter(|number| !number.is_nan());
                    if scalar.is_float() {
                        Some(Constant::Float(number?.into()))
                    } else {
                        Some(Constant::Integer(wrap(bits.into(), scalar)))
                    }
                };
                self.evaluate(operand)?.into_iter().map(reinterpret).collect()
            }
            ExprKind::Builtin(builtin, arguments) if scalar.is_integer() => {
                let op = [("min", BinaryOp::Less), ("max", BinaryOp::Greater)]
                    .into_iter()
                    .find(|row| row.0 == builtin.name())?
                    .1;
                let [Argument::In(left), Argument::In(right)] = arguments[..] else { return None };
                let pairs = self.evaluate(left)?.into_iter().zip(self.evaluate(right)?);
                pairs
                    .map(|(a, b)| Some(if binary(op, a, b, scalar)? == Constant::Integer(0) { b } else { a }))
                    .collect()
            }
            _ => None,
        }
    }
}

/// Wraps an integer to the scalar's width and sign.
pub fn wrap(value: i64, scalar: Scalar) -> i64 {
    let (bits, width) = (value as u128, scalar.bits());
    if scalar.is_signed() { sign_extend(bits, width) as i64 } else { truncate(bits, width) as i64 }
}

fn round(value: f64, scalar: Scalar) -> Constant {
    // Which NaN an operation gives differs between processors.
    let value = if value.is_nan() { f64::NAN } else { value };
    Constant::Float(if scalar.bits() == 32 { f64::from(value as f32) } else { value })
}

pub fn convert(value: Constant, from: Scalar, to: Scalar) -> Constant {
    match value {
        Constant::Integer(value) if to == Scalar::Bool => Constant::Integer((value != 0).into()),
        Constant::Float(value) if to == Scalar::Bool => Constant::Integer((value != 0.0).into()),
        Constant::Integer(value) if to.is_float() => {
            let value = if from == Scalar::Uint64 { i128::from(value as u64) } else { value.into() };
            Constant::Float(if to.bits() == 32 { f64::from(value as f32) } else { value as f64 })
        }
        Constant::Integer(value) => Constant::Integer(wrap(value, to)),
        Constant::Float(value) if to.is_float() => round(value, to),
        Constant::Float(value) => {
            let (least, past) = if to.is_signed() {
                (-1i128 << (to.bits() - 1), 1i128 << (to.bits() - 1))
            } else {
                (0, 1 << to.bits())
            };
            Constant::Integer((value as i128).clamp(least, past - 1) as i64)
        }
    }
}

pub fn unary(op: UnaryOp, value: Constant, scalar: Scalar) -> Constant {
    match (op, value) {
        (UnaryOp::Negate, Constant::Integer(value)) => Constant::Integer(wrap(value.wrapping_neg(), scalar)),
        (_, Constant::Integer(value)) => Constant::Integer(wrap(!value, scalar)),
        (_, Constant::Float(value)) => Constant::Float(-value),
    }
}

/// `scalar` is the operands'. Dividing an integer by zero gives nothing.
pub fn binary(op: BinaryOp, left: Constant, right: Constant, scalar: Scalar) -> Option<Constant> {
    use BinaryOp::*;
    match (left, right) {
        (Constant::Integer(a), Constant::Integer(b)) => {
            let widen = |value: i64| if scalar.is_signed() { i128::from(value) } else { i128::from(value as u64) };
            let (a, b, count) = (widen(a), widen(b), b as u32 & (scalar.bits() - 1));
            let value = match op {
                Add => a + b,
                Subtract => a - b,
                Multiply => a.wrapping_mul(b),
                Divide => a.checked_div(b)?,
                Remainder => a.checked_rem(b)?,
                ShiftLeft => a << count,
                ShiftRight => a >> count,
                BitAnd | And => a & b,
                BitOr | Or => a | b,
                BitXor => a ^ b,
                _ => return Some(compare(op, a, b)),
            };
            Some(Constant::Integer(wrap(value as i64, scalar)))
        }
        (Constant::Float(a), Constant::Float(b)) => Some(match op {
            Add => round(a + b, scalar),
            Subtract => round(a - b, scalar),
            Multiply => round(a * b, scalar),
            Divide => round(a / b, scalar),
            Remainder => round(a % b, scalar),
            _ => compare(op, a, b),
        }),
        _ => None,
    }
}

fn compare<T: PartialOrd>(op: BinaryOp, a: T, b: T) -> Constant {
    let holds = match op {
        BinaryOp::Equal => a == b,
        BinaryOp::Less => a < b,
        BinaryOp::LessEqual => a <= b,
        BinaryOp::Greater => a > b,
        BinaryOp::GreaterEqual => a >= b,
        _ => a != b,
    };
    Constant::Integer(holds.into())
}
