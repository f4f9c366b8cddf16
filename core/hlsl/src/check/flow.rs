//! Whether control can run off the end of a function.

use super::Checker;
use crate::tree::{Case, ExprId, Stmt, StmtKind};
use crate::types::Type;

/// The ways in which statements can be left.
#[derive(Clone, Copy, Default)]
struct Exits {
    at_end: bool,
    by_break: bool,
    by_continue: bool,
}

impl Checker<'_> {
    pub(super) fn reaches_end(&self, body: &[Stmt]) -> bool {
        self.exits(body).at_end
    }

    fn can_be(&self, condition: ExprId, value: bool) -> bool {
        self.known_integer(condition).is_none_or(|known| (known != 0) == value)
    }

    fn exits(&self, statements: &[Stmt]) -> Exits {
        let mut exits = Exits { at_end: true, ..Exits::default() };
        for statement in statements {
            let mut join = |inner: Exits| {
                exits.by_break |= inner.by_break;
                exits.by_continue |= inner.by_continue;
                inner.at_end
            };
            exits.at_end = match &statement.kind {
                StmtKind::Expr(_) | StmtKind::Declare(_) | StmtKind::Discard => true,
                StmtKind::Return(_) => false,
                StmtKind::Break => join(Exits { by_break: true, ..Exits::default() }),
                StmtKind::Continue => join(Exits { by_continue: true, ..Exits::default() }),
                StmtKind::If { condition, then, otherwise, .. } => {
                    let after_then = self.can_be(*condition, true) && join(self.exits(then));
                    (self.can_be(*condition, false) && join(self.exits(otherwise))) || after_then
                }
                StmtKind::Loop { condition, tests_first, body, .. } => {
                    let inner = self.exits(body);
                    let is_tested = *tests_first || inner.at_end || inner.by_continue;
                    inner.by_break || is_tested && condition.is_some_and(|condition| self.can_be(condition, false))
                }
                StmtKind::Switch { value, cases, .. } => join(self.switch_exits(*value, cases)),
            };
            if !exits.at_end {
                break;
            }
        }
        exits
    }

    fn switch_exits(&self, value: ExprId, cases: &[Case]) -> Exits {
        let known = self.known_integer(value);
        // Like DXC, this takes an enum to hold one of its enumerators.
        let is_enum = matches!(self.program.types[self.type_of(value)], Type::Enum(_));
        let is_covered = is_enum || cases.iter().any(|case| case.label.is_none() || case.label == known);
        let (mut exits, mut falls_off) = (Exits { at_end: !is_covered, ..Exits::default() }, true);
        for case in cases {
            let inner = self.exits(&case.body);
            exits.at_end |= inner.by_break && known.is_none();
            exits.by_continue |= inner.by_continue;
            falls_off = inner.at_end;
        }
        Exits { at_end: exits.at_end || falls_off, ..exits }
    }
}
