//! Expressions: the dispatch on their kinds, and names.

use dixel_ir::Span;

use super::scope::{Entity, Wanted, last_segment};
use super::{Checker, Frame};
use crate::modifiers::Modifiers;
use crate::syntax::ast::{self, ExprKind as Syntax};
use crate::tree::{BinaryOp, Constant, ExprId, ExprKind, Storage, VariableId};
use crate::types::{Scalar, Shape, Type, TypeId};
use crate::{builtins, layout, limits};

impl Checker<'_> {
    pub(super) fn expr(&mut self, syntax: &ast::Expr) -> ExprId {
        if self.depth >= limits::CHECKED_DEPTH {
            let limit = limits::CHECKED_DEPTH;
            return self.fail(syntax.span, format!("expressions and templates nest deeper than the limit of {limit}"));
        }
        self.depth += 1;
        let expr = match &syntax.kind {
            // The frames of this chain are small, as it may be long.
            Syntax::Binary(op, at, left, right) => {
                let left = self.expr(left);
                let right =
                    if matches!(op, BinaryOp::And | BinaryOp::Or) { self.guarded(right) } else { self.expr(right) };
                self.binary(*op, *at, left, right, syntax.span)
            }
            other => self.other_expr(other, syntax.span),
        };
        self.depth -= 1;
        expr
    }

    fn guarded(&mut self, syntax: &ast::Expr) -> ExprId {
        self.within(Frame { is_conditional: true, ..self.frame }, |checker| checker.expr(syntax))
    }

    #[inline(never)]
    fn other_expr(&mut self, syntax: &Syntax, span: Span) -> ExprId {
        match syntax {
            Syntax::Error | Syntax::Binary(..) => self.wrong(span),
            Syntax::Bool(value) => self.integer((*value).into(), Scalar::Bool, span),
            &Syntax::Integer { value, is_unsigned, longs, is_decimal } => {
                self.integer_literal(value, (is_unsigned, longs), is_decimal, span)
            }
            Syntax::Float(value, suffix) => self.float_literal(*value, *suffix, span),
            Syntax::String(text) => self.add(ExprKind::String(text.clone()), TypeId::STRING, span),
            Syntax::Path(path) => self.path(path),
            Syntax::This => {
                self.this(span).unwrap_or_else(|| self.fail(span, "'this' is only for methods that are not static"))
            }
            Syntax::Plus(operand) => {
                let operand = self.expr(operand);
                self.unary(None, operand, span)
            }
            Syntax::Unary(op, operand) => {
                let operand = self.expr(operand);
                self.unary(Some(*op), operand, span)
            }
            Syntax::Step { op, is_postfix, operand } => {
                let (target, one) = (self.expr(operand), self.integer(1, Scalar::LiteralInt, span));
                if let Type::Enum(_) = self.program.types[self.type_of(target)] {
                    return self.fail(span, "cannot increment or decrement an enum");
                }
                self.writing(target, |checker, target| checker.update((*op, span), target, one, *is_postfix, span))
            }
            Syntax::Assign(op, at, target, value) => {
                let (target, value) = (self.expr(target), self.expr(value));
                self.writing(target, |checker, target| match op {
                    Some(op) => checker.update((*op, *at), target, value, false, span),
                    None => checker.assign(*at, target, value, span),
                })
            }
            Syntax::Comma(first, second) => {
                let (first, second) = (self.discarded(first), self.expr(second));
                self.add(ExprKind::Comma(first, second), self.type_of(second), span)
            }
            Syntax::Conditional(condition, yes, no) => {
                let (condition, yes, no) = (self.expr(condition), self.guarded(yes), self.guarded(no));
                self.conditional(condition, yes, no, span)
            }
            Syntax::Call(callee, arguments) => self.call(callee, arguments, span),
            Syntax::Member(base, member) => {
                let base = self.expr(base);
                self.member(base, member, span)
            }
            Syntax::Index(base, index) => self.index(base, index, span),
            Syntax::Cast(name, operand) => self.cast(name, operand, span),
            Syntax::List(_) => self.fail(span, "a list in braces can only initialize a variable"),
            Syntax::SizeOf(operand) => self.size_of(operand, span),
        }
    }

    /// An expression whose value nobody takes.
    pub(super) fn discarded(&mut self, syntax: &ast::Expr) -> ExprId {
        let expr = self.expr(syntax);
        self.settle(expr)
    }

    fn cast(&mut self, name: &ast::TypeName, operand: &ast::Expr, span: Span) -> ExprId {
        let ty = self.type_written(name).ty;
        if ty == TypeId::VOID {
            let (operand, nothing) = (self.discarded(operand), self.add(ExprKind::Flat(Vec::new()), ty, span));
            return self.add(ExprKind::Comma(operand, nothing), ty, span);
        }
        let operand = self.expr(operand);
        if self.require_complete(ty, span, "the cast") {
            self.convert(operand, ty, true, span)
        } else {
            self.wrong(span)
        }
    }

    fn size_of(&mut self, operand: &ast::TemplateArgument, span: Span) -> ExprId {
        let ty = match self.type_or_value(operand) {
            Ok(named) => named.ty,
            Err(value) => self.type_of(value),
        };
        if self.summary(ty).has_errors || !self.require_complete(ty, span, "the operand of sizeof") {
            return self.wrong(span);
        }
        let has_size = !self.summary(ty).has_objects && !self.program.types.scalar(ty).is_some_and(Scalar::is_literal);
        match has_size.then(|| layout::size_of(&self.program.types, ty)).flatten() {
            Some(size) => self.integer(size.into(), Scalar::Uint, span),
            None => self.fail(span, format!("invalid application of 'sizeof' to type '{}'", self.type_name(ty))),
        }
    }

    pub(super) fn this(&mut self, span: Span) -> Option<ExprId> {
        let ty = self.program.functions[self.frame.function?].this?;
        Some(self.add(ExprKind::This, ty, span))
    }

    /// `this`, as the struct that declares a member.
    pub(super) fn this_as(&mut self, owner: TypeId, ident: ast::Ident) -> ExprId {
        let this = self.this(ident.span).map(|this| self.as_base(this, owner));
        this.filter(|&this| self.type_of(this) == owner).unwrap_or_else(|| {
            self.fail(ident.span, format!("the member '{}' cannot be used without an object", self.text(ident)))
        })
    }

    pub(super) fn path(&mut self, path: &ast::Path) -> ExprId {
        let ident = last_segment(path).ident;
        if path.segments.len() == 1
            && self.find_name(ident.name, Wanted::Anything).is_none()
            && builtins::exists(self.text(ident), None)
        {
            return self.value_of(Entity::Functions([].into_iter().collect()), ident, path.span);
        }
        let entity = self.resolve(path, Wanted::Anything);
        self.value_of(entity, ident, path.span)
    }

    pub(super) fn value_of(&mut self, entity: Entity, ident: ast::Ident, span: Span) -> ExprId {
        let name = self.text(ident);
        match entity {
            Entity::Variable(variable) => self.variable_use(variable, span),
            Entity::Field(owner, number) => {
                let this = self.this_as(owner, ident);
                self.field(this, number, span)
            }
            Entity::Constant(value) => self.add(self.program.exprs[value].kind.clone(), self.type_of(value), span),
            Entity::Error => self.wrong(span),
            Entity::Effect => self.fail(span, format!("'{name}' is an object of effects, which are not supported")),
            Entity::Functions(_) => self.fail(span, format!("the function '{name}' can only be called")),
            Entity::Namespace(_) => self.fail(span, format!("'{name}' is a namespace, not a value")),
            Entity::Type(_) | Entity::Builtin(_) | Entity::Template(..) => {
                self.fail(span, format!("'{name}' is a type, not a value"))
            }
        }
    }

    fn variable_use(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &self.program.variables[id];
        let is_scalar = matches!(self.program.types.as_numeric(variable.ty), Some((_, Shape::Scalar)));
        let is_folded = is_scalar && variable.modifiers.contains(Modifiers::STATIC);
        let value: Option<Constant> = self.known_values.get(&id).filter(|_| is_folded).map(|lanes| lanes[0]);
        let is_local = matches!(variable.storage, Storage::Local | Storage::Parameter);
        let is_foreign =
            is_local && self.frame.function.is_none_or(|function| id < self.signatures[function].first_variable);
        if is_foreign && !self.known_values.contains_key(&id) {
            return self.fail(span, format!("'{}' belongs to another function", variable.name));
        }
        match (value, variable.initializer.filter(|_| is_foreign)) {
            (Some(value), _) => self.constant(value, variable.ty, span),
            (_, Some(initializer)) => initializer,
            _ => self.add(ExprKind::Variable(id), variable.ty, span),
        }
    }
}
