//! Literals, and how an expression of a literal type gets a real one.
//!
//! Up to HLSL 2021 a number without a suffix has 64 bits, and takes the type of whatever it meets.

use dixel_ir::Span;

use super::Checker;
use super::constants::{convert, wrap};
use crate::Language;
use crate::syntax::ast::FloatSuffix;
use crate::tree::{BinaryOp, Constant, ExprId, ExprKind};
use crate::types::{Scalar, TypeId};

impl Checker<'_> {
    pub(super) fn constant(&mut self, value: Constant, ty: TypeId, span: Span) -> ExprId {
        self.add(ExprKind::Constant(value), ty, span)
    }

    pub(super) fn integer(&mut self, value: i64, scalar: Scalar, span: Span) -> ExprId {
        self.constant(convert(Constant::Integer(value), Scalar::Int64, scalar), TypeId::of(scalar), span)
    }

    pub(super) fn integer_literal(
        &mut self,
        value: u64,
        (is_unsigned, longs): (bool, u8),
        is_decimal: bool,
        span: Span,
    ) -> ExprId {
        let scalar = if self.is_at_least(Language::Hlsl202x) {
            let is_allowed = |scalar: &Scalar| {
                let has_sign = if scalar.is_signed() { !is_unsigned } else { is_unsigned || !is_decimal };
                has_sign && (longs == 0 || scalar.bits() == 64)
            };
            let holds = |scalar: &Scalar| u128::from(value) >> (scalar.bits() - u32::from(scalar.is_signed())) == 0;
            let ladder = [Scalar::Int, Scalar::Uint, Scalar::Int64];
            ladder.into_iter().filter(is_allowed).find(holds).unwrap_or(Scalar::Uint64)
        } else {
            match (is_unsigned, longs) {
                (false, 0) => Scalar::LiteralInt,
                (false, 1) if is_decimal => Scalar::Int,
                (_, 0 | 1) => Scalar::Uint,
                (false, _) => Scalar::Int64,
                (true, _) => Scalar::Uint64,
            }
        };
        self.integer(value as i64, scalar, span)
    }

    pub(super) fn float_literal(&mut self, value: f64, suffix: FloatSuffix, span: Span) -> ExprId {
        let conforms = self.is_at_least(Language::Hlsl202x);
        let scalar = match suffix {
            FloatSuffix::None if !conforms => Scalar::LiteralFloat,
            FloatSuffix::Half if self.options.native_16_bit => Scalar::Float16,
            FloatSuffix::Half if conforms => Scalar::Half,
            FloatSuffix::Double => Scalar::Double,
            _ => Scalar::Float,
        };
        self.constant(convert(Constant::Float(value), Scalar::Double, scalar), TypeId::of(scalar), span)
    }

    /// The expression with a real type, where nothing around it asks for one.
    pub(super) fn settle(&mut self, expr: ExprId) -> ExprId {
        match self.program.types.scalar(self.type_of(expr)) {
            Some(scalar) if scalar.is_literal() => self.settle_as(expr, self.natural_scalar(expr, scalar)),
            _ if self.heap_elements.contains(&self.type_of(expr)) => self
                .fail(self.span_of(expr), "a descriptor heap's element must be given to a variable of a resource type"),
            _ => expr,
        }
    }

    fn natural_scalar(&self, expr: ExprId, literal: Scalar) -> Scalar {
        if literal == Scalar::LiteralInt && self.needs_64_bits(expr) { Scalar::Int64 } else { literal.concrete() }
    }

    pub(super) fn needs_64_bits(&self, expr: ExprId) -> bool {
        match self.program.exprs[expr].kind {
            ExprKind::Constant(Constant::Integer(value)) => wrap(value, Scalar::Int) != value,
            ExprKind::Swizzle(only, _) | ExprKind::Unary(_, only) | ExprKind::Comma(_, only) => {
                self.needs_64_bits(only)
            }
            ExprKind::Binary(_, a, b) | ExprKind::Select(_, a, b) | ExprKind::Conditional(_, a, b) => {
                self.needs_64_bits(a) || self.needs_64_bits(b)
            }
            _ => false,
        }
    }

    /// Computes an expression of a literal type so that it gives `to`, in no more bits than that needs.
    pub(super) fn settle_as(&mut self, expr: ExprId, to: Scalar) -> ExprId {
        let Some((literal, shape)) = self.program.types.as_numeric(self.type_of(expr)) else { return expr };
        let (kind, span) = (self.program.exprs[expr].kind.clone(), self.span_of(expr));
        let wraps_alike =
            |op| !matches!(op, BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let working = match kind {
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(_) if literal.is_float() => {
                if to.is_float() { to } else { Scalar::Float }
            }
            ExprKind::Binary(op, ..) if !to.is_integer() || !wraps_alike(op) => {
                if to.bits() == 64 {
                    Scalar::Int64
                } else {
                    self.natural_scalar(expr, literal)
                }
            }
            ExprKind::Unary(..) if !to.is_integer() => self.natural_scalar(expr, literal),
            _ => to,
        };
        let mut part = |part| self.settle_as(part, working);
        let kind = match kind {
            ExprKind::Constant(value) => ExprKind::Constant(convert(value, literal, to)),
            ExprKind::Convert(integer) => return self.convert_lanes(integer, to),
            ExprKind::Swizzle(base, lanes) => ExprKind::Swizzle(part(base), lanes),
            ExprKind::Comma(first, second) => ExprKind::Comma(first, part(second)),
            ExprKind::Select(condition, yes, no) => ExprKind::Select(condition, part(yes), part(no)),
            ExprKind::Conditional(condition, yes, no) => ExprKind::Conditional(condition, part(yes), part(no)),
            ExprKind::Unary(op, operand) => ExprKind::Unary(op, part(operand)),
            ExprKind::Binary(op, left, right) => ExprKind::Binary(op, part(left), part(right)),
            other => other,
        };
        let ty = self.program.types.numeric(working, shape);
        let settled = self.add(kind, ty, span);
        self.convert_lanes(settled, to)
    }
}
