//! Statements.

use dixel_ir::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::attributes::Subject;
use super::constants::wrap;
use super::scope::{Entity, ScopeId, last_segment};
use super::{Checker, Frame};
use crate::Language;
use crate::syntax::ast::{self, Condition, StmtKind as Syntax};
use crate::tree::{Case, ExprId, Hint, Stmt, StmtKind, UnaryOp};
use crate::types::{Scalar, Shape, TypeId};

/// A `switch` that is being checked.
struct Cases {
    scalar: Scalar,
    cases: Vec<Case>,
    seen: FxHashMap<Option<i64>, Span>,
    /// What stands before the first label, and never runs.
    skipped: Vec<Stmt>,
}

impl<'a> Checker<'a> {
    pub(super) fn statement(&mut self, syntax: &'a ast::Stmt, out: &mut Vec<Stmt>) {
        let kind = match &syntax.kind {
            // The frames of an `else if` chain are small, as it may be long.
            Syntax::If(condition, then, otherwise) => {
                let hint = self.hint(&syntax.attributes, Subject::If);
                let outer = self.frame;
                self.frame.scope = self.scope_for(condition);
                let condition = self.statement_condition(condition, "if", out);
                self.frame.is_conditional = true;
                let then = self.substatement(then);
                let otherwise = otherwise.as_ref().map(|otherwise| self.substatement(otherwise)).unwrap_or_default();
                self.frame = outer;
                Some(StmtKind::If { condition, then, otherwise, hint })
            }
            _ => self.other_statement(syntax, out),
        };
        out.extend(kind.map(|kind| Stmt { kind, span: syntax.span }));
    }

    /// A new scope if the condition declares a variable.
    fn scope_for(&mut self, condition: &Condition) -> ScopeId {
        if let Condition::Declaration(_) = condition { self.new_scope(self.frame.scope) } else { self.frame.scope }
    }

    fn substatement(&mut self, syntax: &'a ast::Stmt) -> Vec<Stmt> {
        let mut out = Vec::new();
        match syntax.kind {
            Syntax::Item(_) | Syntax::For { .. } => self.in_new_scope(|checker| checker.statement(syntax, &mut out)),
            _ => self.statement(syntax, &mut out),
        }
        out
    }

    #[inline(never)]
    fn other_statement(&mut self, syntax: &'a ast::Stmt, out: &mut Vec<Stmt>) -> Option<StmtKind> {
        let subject = match syntax.kind {
            Syntax::For { .. } | Syntax::While(..) | Syntax::DoWhile(..) => Subject::Loop,
            Syntax::Switch(..) => Subject::Switch,
            _ => Subject::Other,
        };
        let (hint, span) = (self.hint(&syntax.attributes, subject), syntax.span);
        match &syntax.kind {
            Syntax::Empty | Syntax::If(..) => {}
            // It may have been the function's `return`, whose lack would be the same mistake again.
            Syntax::Error => return Some(StmtKind::Return(None)),
            Syntax::Expr(expr) => return Some(StmtKind::Expr(self.discarded(expr))),
            Syntax::Item(ast::Item::Variables(variables)) => self.variables(variables, out),
            Syntax::Item(item) => self.item(item),
            Syntax::Block(statements) => {
                self.in_new_scope(|checker| statements.iter().for_each(|statement| checker.statement(statement, out)));
            }
            Syntax::For { start, condition, step, body } => {
                let around = self.frame.scope;
                return self.in_new_scope(|checker| {
                    checker.statement(start, out);
                    checker.leak(start, around);
                    Some(checker.looping(condition.as_ref(), step.as_ref(), body, "for", hint))
                });
            }
            Syntax::While(condition, body) => {
                return Some(self.in_new_scope(|checker| checker.looping(Some(condition), None, body, "while", hint)));
            }
            Syntax::DoWhile(body, condition) => {
                let (body, condition) = (self.loop_body(body), self.expr(condition));
                let condition = Some(self.condition(condition, "do-while"));
                return Some(StmtKind::Loop { condition, tests_first: false, step: None, body, hint });
            }
            Syntax::Switch(value, body) => {
                return Some(self.in_new_scope(|checker| checker.switch(value, body, hint, out)));
            }
            Syntax::Case(_) | Syntax::Default if self.frame.in_switch => {
                self.error(span, "a label cannot stand inside another statement of its switch");
            }
            Syntax::Case(_) | Syntax::Default => self.error(span, "this label is not in a switch statement"),
            Syntax::Break if self.frame.in_loop || self.frame.in_switch => return Some(StmtKind::Break),
            Syntax::Break => self.error(span, "'break' statement not in loop or switch statement"),
            Syntax::Continue if self.frame.in_loop => return Some(StmtKind::Continue),
            Syntax::Continue => self.error(span, "'continue' statement not in loop statement"),
            Syntax::Discard => return Some(StmtKind::Discard),
            Syntax::Return(value) => return Some(self.returning(value.as_ref(), span, out)),
        }
        None
    }

    /// Before HLSL 2021, the variables of a `for` statement live on after it.
    fn leak(&mut self, start: &ast::Stmt, around: ScopeId) {
        let Syntax::Item(ast::Item::Variables(variables)) = &start.kind else { return };
        if self.is_at_least(Language::Hlsl2021) {
            return;
        }
        for ident in variables.declarators.iter().filter_map(|it| Some(last_segment(it.name.as_ref()?).ident)) {
            let Some(&(Entity::Variable(variable), _)) = self.scopes[self.frame.scope].value(ident.name) else {
                continue;
            };
            if let Some(&(_, earlier)) = self.scopes[around].value(ident.name) {
                let message = format!("'{}' hides an earlier declaration, after the loop too", self.text(ident));
                self.report(Diagnostic::warning(message).at(ident.span).with_label(earlier, "declared here"));
            }
            self.scopes[around].set(ident, Entity::Variable(variable));
            self.leaked.insert(variable);
        }
    }

    fn condition_value(&mut self, condition: &'a Condition, out: &mut Vec<Stmt>) -> ExprId {
        match condition {
            Condition::Expr(expr) => self.expr(expr),
            Condition::Declaration(variables) => {
                self.variables(variables, out);
                match variables.declarators.first().and_then(|declarator| declarator.name.as_ref()) {
                    Some(name) => self.path(name),
                    None => self.wrong(variables.specifiers.span),
                }
            }
        }
    }

    fn statement_condition(&mut self, condition: &'a Condition, statement: &str, out: &mut Vec<Stmt>) -> ExprId {
        let value = self.condition_value(condition, out);
        self.condition(value, statement)
    }

    fn loop_body(&mut self, body: &'a ast::Stmt) -> Vec<Stmt> {
        self.within(Frame { in_loop: true, is_conditional: true, ..self.frame }, |checker| checker.substatement(body))
    }

    fn looping(
        &mut self,
        condition: Option<&'a Condition>,
        step: Option<&ast::Expr>,
        body: &'a ast::Stmt,
        statement: &str,
        hint: Hint,
    ) -> StmtKind {
        let mut inside = Vec::new();
        let mut condition = condition.map(|condition| self.statement_condition(condition, statement, &mut inside));
        // A condition that declares a variable does so anew in each iteration.
        if let Some(holds) = condition.take_if(|_| !inside.is_empty()) {
            let span = self.span_of(holds);
            let (fails, then) =
                (self.unary(Some(UnaryOp::Not), holds, span), vec![Stmt { kind: StmtKind::Break, span }]);
            inside.push(Stmt {
                kind: StmtKind::If { condition: fails, then, otherwise: Vec::new(), hint: Hint::None },
                span,
            });
        }
        let step = step.map(|step| self.discarded(step));
        inside.append(&mut self.loop_body(body));
        StmtKind::Loop { condition, tests_first: true, step, body: inside, hint }
    }

    fn switch(&mut self, value: &'a Condition, body: &'a ast::Stmt, hint: Hint, out: &mut Vec<Stmt>) -> StmtKind {
        let value = self.condition_value(value, out);
        let mut value = self.settle(value);
        let scalar = match self.program.types.as_numeric(self.type_of(value)) {
            Some((scalar, Shape::Scalar)) if scalar.is_integer() => scalar,
            Some((scalar, shape)) if shape.lanes() == 1 => {
                let scalar = if scalar.is_integer() { scalar } else { Scalar::Int };
                value = self.implicit(value, TypeId::of(scalar));
                scalar
            }
            _ if self.is_wrong(value) => Scalar::Int64,
            _ => {
                let name = self.type_name(self.type_of(value));
                value = self.fail(self.span_of(value), format!("a switch needs an integer, not '{name}'"));
                Scalar::Int64
            }
        };
        let mut cases = Cases { scalar, cases: Vec::new(), seen: FxHashMap::default(), skipped: Vec::new() };
        self.within(Frame { in_switch: true, is_conditional: true, ..self.frame }, |checker| {
            checker.switch_body(body, &mut cases)
        });
        for statement in cases.skipped {
            if let StmtKind::Declare(variable) = statement.kind {
                self.program.variables[variable].initializer = None;
                out.push(statement);
            }
        }
        StmtKind::Switch { value, cases: cases.cases, hint }
    }

    fn switch_body(&mut self, syntax: &'a ast::Stmt, cases: &mut Cases) {
        let label = match &syntax.kind {
            Syntax::Block(statements) => {
                return self
                    .in_new_scope(|checker| statements.iter().for_each(|inner| checker.switch_body(inner, cases)));
            }
            Syntax::Case(label) => match self.integer_constant(label, "a case's label") {
                Some(value) => Some(wrap(value, cases.scalar)),
                None => return,
            },
            Syntax::Default => None,
            _ => {
                return self
                    .statement(syntax, cases.cases.last_mut().map_or(&mut cases.skipped, |case| &mut case.body));
            }
        };
        if let Some(earlier) = cases.seen.insert(label, syntax.span) {
            let message = label
                .map_or("multiple default labels in one switch".into(), |it| format!("duplicate case value '{it}'"));
            self.report(Diagnostic::error(message).at(syntax.span).with_label(earlier, "first given here"));
        }
        cases.cases.push(Case { label, body: Vec::new() });
    }

    fn returning(&mut self, value: Option<&ast::Expr>, span: Span, out: &mut Vec<Stmt>) -> StmtKind {
        let result = self.frame.function.map_or(TypeId::ERROR, |function| self.program.functions[function].result);
        match (value, result) {
            (None, TypeId::VOID | TypeId::ERROR) => {}
            (None, _) => self.error(span, "non-void function should return a value"),
            (Some(value), TypeId::VOID) => {
                let value = self.expr(value);
                if ![TypeId::VOID, TypeId::ERROR].contains(&self.type_of(value)) {
                    self.error(span, "void function should not return a value");
                }
                out.push(Stmt { kind: StmtKind::Expr(value), span });
            }
            (Some(value), _) => return StmtKind::Return(Some(self.initializer(value, result))),
        }
        StmtKind::Return(None)
    }
}
