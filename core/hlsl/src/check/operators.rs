//! Unary, binary and conditional operators, and assignment.

use dixel_ir::{Diagnostic, Span};

use super::convert::reshaping;
use super::{Checker, constants};
use crate::Language;
use crate::tree::{BinaryOp, ExprId, ExprKind, UnaryOp};
use crate::types::{Scalar, Shape, Type, TypeId};

/// A single lane is repeated, and otherwise the larger shape is cut down to the smaller.
fn common_shape(left: Shape, right: Shape) -> Option<Shape> {
    let (large, small) = if left.lanes() >= right.lanes() { (left, right) } else { (right, left) };
    reshaping(small, large).map(|_| large).or_else(|| reshaping(large, small).map(|_| small))
}

fn is_shift(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
}

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
}

impl Checker<'_> {
    /// The scalar and shape of an operand of `symbol`. If it is no number, that is reported.
    fn operand(&mut self, expr: ExprId, symbol: &str, needs_integer: bool, at: Span) -> Option<(Scalar, Shape)> {
        let ty = self.type_of(expr);
        let numeric = self.program.types.as_numeric(ty).filter(|(scalar, _)| !needs_integer || !scalar.is_float());
        if numeric.is_none() && ty != TypeId::ERROR {
            let wanted = if needs_integer { "integers" } else { "scalars, vectors or matrices" };
            self.error(at, format!("'{symbol}' takes {wanted}, not '{}'", self.type_name(ty)));
        }
        numeric
    }

    /// `None` is the unary `+`.
    pub(super) fn unary(&mut self, op: Option<UnaryOp>, operand: ExprId, span: Span) -> ExprId {
        let symbol = op.map_or("+", UnaryOp::name);
        if let Some(call) = self.overloaded_operator(symbol, operand, &[], span) {
            return call;
        }
        let Some((scalar, _)) = self.operand(operand, symbol, op == Some(UnaryOp::Complement), span) else {
            return self.wrong(span);
        };
        let scalar = match (op, scalar) {
            (Some(UnaryOp::Not), _) => Scalar::Bool,
            (_, Scalar::Bool) => Scalar::Int,
            _ => scalar,
        };
        let operand = self.convert_lanes(operand, scalar);
        let kind = match (op, &self.program.exprs[operand].kind) {
            (None, _) => return operand,
            (Some(op), &ExprKind::Constant(value)) => ExprKind::Constant(constants::unary(op, value, scalar)),
            (Some(op), _) => ExprKind::Unary(op, operand),
        };
        self.add(kind, self.type_of(operand), span)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, at: Span, left: ExprId, right: ExprId, span: Span) -> ExprId {
        if let Some(call) = self.overloaded_operator(op.name(), left, &[right], span) {
            return call;
        }
        let Some((scalar, left_shape, right_shape)) = self.working_scalar(op, at, left, right) else {
            return self.wrong(span);
        };
        if matches!(op, BinaryOp::And | BinaryOp::Or) && self.is_at_least(Language::Hlsl2021) {
            if (left_shape, right_shape) != (Shape::Scalar, Shape::Scalar) {
                let function = if op == BinaryOp::And { "and" } else { "or" };
                let error =
                    Diagnostic::error(format!("the operands of '{}' must be scalars since HLSL 2021", op.name()));
                self.report(error.at(at).with_help(format!("use {function}(a, b), or compile with -HV 2018")));
                return self.wrong(span);
            }
            let (left, right) = (self.convert_lanes(left, scalar), self.convert_lanes(right, scalar));
            let decided = self.integer((op == BinaryOp::Or).into(), Scalar::Bool, at);
            let (yes, no) = if op == BinaryOp::And { (right, decided) } else { (decided, right) };
            return self.add(ExprKind::Conditional(left, yes, no), TypeId::BOOL, span);
        }
        let Some(shape) = common_shape(left_shape, right_shape) else {
            let (from, to) = (self.type_name(self.type_of(right)), self.type_name(self.type_of(left)));
            let error = Diagnostic::error(format!("cannot convert from '{from}' to '{to}'")).at(at);
            let help = "'*' multiplies lane by lane; the product of matrices is mul(a, b)";
            self.report(if op == BinaryOp::Multiply { error.with_help(help) } else { error });
            return self.wrong(span);
        };
        let (left, right) = (self.as_operand(left, scalar, shape), self.as_operand(right, scalar, shape));
        self.apply(op, left, right, span)
    }

    fn as_operand(&mut self, expr: ExprId, scalar: Scalar, shape: Shape) -> ExprId {
        let (ty, span) = (self.program.types.numeric(scalar, shape), self.span_of(expr));
        self.convert(expr, ty, self.is_scoped_enum(self.type_of(expr)), span)
    }

    /// The scalar in which an operator works, and its operands' shapes.
    fn working_scalar(
        &mut self,
        op: BinaryOp,
        at: Span,
        left: ExprId,
        right: ExprId,
    ) -> Option<(Scalar, Shape, Shape)> {
        let needs_integer = is_shift(op) || is_bitwise(op);
        let (a, left_shape) = self.operand(left, op.name(), needs_integer, at)?;
        let (b, right_shape) = self.operand(right, op.name(), needs_integer, at)?;
        let (left_type, right_type) = (self.type_of(left), self.type_of(right));
        if left_type != right_type && (self.is_scoped_enum(left_type) || self.is_scoped_enum(right_type)) {
            let (left, right) = (self.type_name(left_type), self.type_name(right_type));
            self.error(at, format!("invalid operands to '{}' ('{left}' and '{right}')", op.name()));
            return None;
        }
        let scalar = match (op, a, b) {
            (BinaryOp::And | BinaryOp::Or, ..) | (BinaryOp::Equal | BinaryOp::NotEqual, Scalar::Bool, Scalar::Bool) => {
                Scalar::Bool
            }
            (_, Scalar::Bool, Scalar::Bool) => Scalar::Int,
            _ if !is_shift(op) => Scalar::combine(a, b),
            (_, Scalar::LiteralInt, Scalar::LiteralInt | Scalar::Uint) => b,
            (_, Scalar::LiteralInt | Scalar::Bool, _) => Scalar::Int,
            _ => a,
        };
        match (op, scalar) {
            (BinaryOp::Divide | BinaryOp::Remainder, Scalar::Min16Int) => {
                self.error(at, "signed integer division is not supported on minimum-precision types; cast to int");
            }
            (BinaryOp::Remainder, Scalar::Double) => {
                self.error(at, "modulo cannot be used with doubles; cast to float")
            }
            _ => {}
        }
        Some((scalar, left_shape, right_shape))
    }

    /// The operands have one type.
    fn apply(&mut self, op: BinaryOp, mut left: ExprId, mut right: ExprId, span: Span) -> ExprId {
        let Some((scalar, shape)) = self.program.types.as_numeric(self.type_of(left)).filter(|_| !self.is_wrong(right))
        else {
            return self.wrong(span);
        };
        let ty = if op.is_comparison() { self.program.types.numeric(Scalar::Bool, shape) } else { self.type_of(left) };
        if let (&ExprKind::Constant(a), &ExprKind::Constant(b)) =
            (&self.program.exprs[left].kind, &self.program.exprs[right].kind)
            && (scalar.is_literal() || !scalar.is_float())
            && let Some(value) = constants::binary(op, a, b, scalar)
        {
            return self.constant(value, ty, span);
        }
        if op.is_comparison() && scalar.is_literal() {
            let is_wide = self.needs_64_bits(left) || self.needs_64_bits(right);
            let scalar = if is_wide && !scalar.is_float() { Scalar::Int64 } else { scalar.concrete() };
            (left, right) = (self.settle_as(left, scalar), self.settle_as(right, scalar));
        }
        self.add(ExprKind::Binary(op, left, right), ty, span)
    }

    /// The variable that an assignment or a prefix `++` leaves, which can be written again: `++(++i)`.
    fn variable_left_by(&self, expr: ExprId) -> Option<ExprId> {
        match self.program.exprs[expr].kind {
            ExprKind::Assign { target, .. } | ExprKind::Update { target, gives_old: false, .. } => {
                matches!(self.program.exprs[target].kind, ExprKind::Variable(_)).then_some(target)
            }
            ExprKind::Comma(_, last) => self.variable_left_by(last),
            _ => None,
        }
    }

    /// Writes to `target`, after the assignment that it may be.
    pub(super) fn writing(&mut self, target: ExprId, write: impl FnOnce(&mut Self, ExprId) -> ExprId) -> ExprId {
        let Some(variable) = self.variable_left_by(target) else { return write(self, target) };
        let written = write(self, variable);
        self.add(ExprKind::Comma(target, written), self.type_of(written), self.span_of(written))
    }

    pub(super) fn assign(&mut self, at: Span, target: ExprId, value: ExprId, span: Span) -> ExprId {
        if !self.require_writable(self.program.behind_cast(target).unwrap_or(target), at) {
            return self.wrong(span);
        }
        let ty = self.type_of(target);
        let value = self.implicit(value, ty);
        self.add(ExprKind::Assign { target, value }, ty, span)
    }

    /// `target op= operand`, which `++` and `--` are too.
    pub(super) fn update(
        &mut self,
        (op, at): (BinaryOp, Span),
        target: ExprId,
        operand: ExprId,
        gives_old: bool,
        span: Span,
    ) -> ExprId {
        let found = self.require_writable(target, at).then(|| self.working_scalar(op, at, target, operand)).flatten();
        let (Some((scalar, shape, _)), ty) = (found, self.type_of(target)) else { return self.wrong(span) };
        if self.program.types.scalar(ty) == Some(Scalar::Bool) && !is_bitwise(op) {
            return self.fail(at, format!("'{}=' cannot be used on a bool", op.name()));
        }
        let operand = self.as_operand(operand, scalar, shape);
        let current = self.add(ExprKind::Current, ty, self.span_of(target));
        let left = self.as_operand(current, scalar, shape);
        let right = self.add(ExprKind::Operand, self.type_of(operand), self.span_of(operand));
        let result = self.apply(op, left, right, span);
        let value = self.convert(result, ty, true, span);
        self.add(ExprKind::Update { target, operand, value, gives_old }, ty, span)
    }

    pub(super) fn conditional(&mut self, condition: ExprId, yes: ExprId, no: ExprId, span: Span) -> ExprId {
        let Some((_, choice)) = self.operand(condition, "?:", false, self.span_of(condition)) else {
            return self.wrong(span);
        };
        let is_lazy = self.is_at_least(Language::Hlsl2021);
        if is_lazy && choice != Shape::Scalar {
            let error = Diagnostic::error("the condition of '?:' must be a scalar since HLSL 2021");
            self.report(error.at(self.span_of(condition)).with_help("use select(c, a, b), or compile with -HV 2018"));
            return self.wrong(span);
        }
        let Some(ty) = self.common_type(choice, self.type_of(yes), self.type_of(no), span) else {
            return self.wrong(span);
        };
        let (yes, no) = (self.implicit(yes, ty), self.implicit(no, ty));
        let numeric = self.program.types.as_numeric(ty);
        let shape = numeric.filter(|_| choice.lanes() > 1).map_or(Shape::Scalar, |(_, shape)| shape);
        let condition = self.as_operand(condition, Scalar::Bool, shape);
        let is_constant = |expr: ExprId| matches!(self.program.exprs[expr].kind, ExprKind::Constant(_));
        let are_constants = is_constant(yes) && is_constant(no);
        if are_constants && is_constant(condition) {
            return if self.known_integer(condition) == Some(0) { no } else { yes };
        }
        let is_eager = numeric.is_some() && (are_constants || !is_lazy);
        let kind =
            if is_eager { ExprKind::Select(condition, yes, no) } else { ExprKind::Conditional(condition, yes, no) };
        self.add(kind, ty, span)
    }

    /// The type of `?:`, whose condition has the shape `choice`.
    fn common_type(&mut self, choice: Shape, yes: TypeId, no: TypeId, span: Span) -> Option<TypeId> {
        let types = &self.program.types;
        let ty = match (types.as_numeric(yes), types.as_numeric(no)) {
            _ if yes == TypeId::ERROR || no == TypeId::ERROR => return None,
            _ if choice.lanes() == 1 && (types.same(yes, no) || self.is_heap_for(no, yes)) => Some(yes),
            _ if choice.lanes() == 1 && self.is_heap_for(yes, no) => Some(no),
            (Some((a, left)), Some((b, right))) => common_shape(left, right)
                .map(|shape| if shape.lanes() == 1 && choice.lanes() > 1 { choice } else { shape })
                .filter(|shape| choice.lanes() == 1 || choice.lanes() == shape.lanes())
                .map(|shape| self.program.types.numeric(Scalar::combine(a, b), shape)),
            _ => None,
        };
        if ty.is_none() {
            let (yes, no) = (self.type_name(yes), self.type_name(no));
            self.error(span, format!("the condition and the results of '?:' ('{yes}' and '{no}') do not fit together"));
        }
        ty
    }

    /// The condition of a statement.
    pub(super) fn condition(&mut self, expr: ExprId, statement: &str) -> ExprId {
        match self.program.types[self.type_of(expr)] {
            Type::Numeric(_, shape) if shape.lanes() > 1 => {
                let error = Diagnostic::error(format!(
                    "{statement} statement conditional expressions must evaluate to a scalar"
                ));
                self.report(error.at(self.span_of(expr)).with_help("use any() or all()"));
                self.wrong(self.span_of(expr))
            }
            _ => self.implicit(expr, TypeId::BOOL),
        }
    }
}
