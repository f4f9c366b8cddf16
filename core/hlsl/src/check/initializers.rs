//! Initializer lists and constructors, which fill a value leaf by leaf.

use dixel_ir::Span;

use super::Checker;
use crate::syntax::ast;
use crate::tree::{ExprId, ExprKind};
use crate::types::{ObjectKind, Shape, Type, TypeId};

impl Checker<'_> {
    /// An array without a length gets it here, so the result's type may not be `ty`.
    pub(super) fn initializer(&mut self, syntax: &ast::Expr, ty: TypeId) -> ExprId {
        let ast::ExprKind::List(list) = &syntax.kind else {
            let value = self.expr(syntax);
            return self.implicit(value, ty);
        };
        let mut parts = Vec::new();
        self.collect_parts(list, &mut parts);
        self.fill(parts, ty, syntax.span)
    }

    /// Inner braces mean nothing.
    pub(super) fn collect_parts(&mut self, list: &[ast::Expr], parts: &mut Vec<ExprId>) {
        for syntax in list {
            match &syntax.kind {
                ast::ExprKind::List(inner) => self.collect_parts(inner, parts),
                _ => parts.push(self.expr(syntax)),
            }
        }
    }

    /// `T(arguments)`
    pub(super) fn construct(&mut self, ty: TypeId, arguments: &[ast::Expr], span: Span) -> ExprId {
        let parts: Vec<ExprId> = arguments.iter().map(|argument| self.expr(argument)).collect();
        match (self.program.types[ty], &parts[..]) {
            (Type::Numeric(_, Shape::Scalar) | Type::Enum(_) | Type::Struct(_) | Type::Object(_), &[only]) => {
                self.convert(only, ty, true, span)
            }
            (Type::Object(object), []) if object.kind == ObjectKind::RayQuery => {
                self.add(ExprKind::Flat(parts), ty, span)
            }
            (Type::Numeric(scalar, shape), _) => {
                let ty = self.program.types.numeric(scalar, shape.in_order(self.options.matrix_order));
                self.fill(parts, ty, span)
            }
            (Type::Error, _) => self.fill(parts, ty, span),
            _ => self.fail(
                span,
                format!("'{}' has no constructor: only numbers, vectors and matrices do", self.type_name(ty)),
            ),
        }
    }

    fn fill(&mut self, mut parts: Vec<ExprId>, mut ty: TypeId, span: Span) -> ExprId {
        if self.summary(ty).has_errors || parts.iter().any(|&part| self.summary(self.type_of(part)).has_errors) {
            return self.wrong(span);
        }
        if let Some(&void) = parts.iter().find(|&&part| self.type_of(part) == TypeId::VOID) {
            return self.fail(self.span_of(void), "an expression of type 'void' has no value");
        }
        if !self.summary(ty).has_objects {
            parts.iter_mut().for_each(|part| *part = self.contents(*part));
        }
        let given = parts.iter().fold(0u64, |sum, &part| sum.saturating_add(self.summary(self.type_of(part)).leaves));
        if let Type::Array(element, None) = self.program.types[ty] {
            let length = given.div_ceil(self.summary(element).leaves.max(1)).clamp(1, u32::MAX.into());
            ty = self.program.types.intern(Type::Array(element, Some(length as u32)));
        }
        let wanted = self.summary(ty).leaves;
        if given != wanted {
            let (amount, name) = (if given < wanted { "few" } else { "many" }, self.type_name(ty));
            return self.fail(span, format!("too {amount} elements for '{name}' (expected {wanted}, have {given})"));
        }
        self.flat(parts, ty, span)
    }

    /// The parts have at least as many leaves as `ty`.
    pub(super) fn flat(&mut self, mut parts: Vec<ExprId>, ty: TypeId, span: Span) -> ExprId {
        let (target, mut start) = (self.summary(ty), 0u64);
        for part in &mut parts {
            let (from, leaf) = (self.type_of(*part), self.leaf(ty, start));
            let source = self.summary(from);
            let used = source.leaves.min(target.leaves.saturating_sub(start));
            if (source.has_objects || target.has_objects)
                && !self.leaves_fit((from, ty), start, used, |from, to| self.leaf_converts(from, to))
            {
                let (from, to) = (self.type_name(from), self.type_name(ty));
                return self.fail(self.span_of(*part), format!("'{from}' does not fit this place in '{to}'"));
            }
            let is_uniform = || self.leaves_fit((from, ty), start, used, |_, to| to == leaf);
            *part = match (self.program.types.scalar(from), self.program.types.scalar(leaf)) {
                (Some(_), Some(scalar)) if is_uniform() => self.convert_lanes(*part, scalar),
                _ if self.heap_elements.contains(&from) => self.implicit(*part, leaf),
                _ => self.settle(*part),
            };
            start = start.saturating_add(source.leaves);
        }
        match parts[..] {
            [only] if self.program.types.same(self.type_of(only), ty) => only,
            _ => self.add(ExprKind::Flat(parts), ty, span),
        }
    }
}
