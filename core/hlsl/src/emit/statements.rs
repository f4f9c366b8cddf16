//! Statements other than loops.

use dixel_ir::{self as ir, BlockId, InstId, Intrinsic, Op};

use super::Emitter;
use super::loops::Exits;
use crate::tree::{Case, ExprId, Hint, Stmt, StmtKind};

impl Emitter<'_> {
    /// Whether control can come to what is emitted next.
    pub(super) fn is_reachable(&self) -> bool {
        self.ir.terminator(self.block()).is_none()
    }

    pub(super) fn fall_to(&mut self, block: BlockId) {
        if self.is_reachable() {
            self.ir.jump(block);
        }
    }

    /// Goes on in a block, unless nothing leads there.
    pub(super) fn enter_if_reached(&mut self, block: BlockId) {
        if self.ir.has_uses(block) {
            self.enter(block);
        }
    }

    /// `is_case` says that they follow a label of a `switch`.
    pub(super) fn statements(&mut self, statements: &[Stmt], is_case: bool) {
        for statement in statements {
            let limit = self.ir.check_growth(0);
            if !self.is_reachable() || !self.is_within(limit) {
                return;
            }
            self.at(statement.span, |this| this.statement(&statement.kind, is_case));
        }
    }

    fn statement(&mut self, kind: &StmtKind, is_case: bool) {
        match *kind {
            StmtKind::Expr(id) => drop(self.place(id)),
            StmtKind::Declare(variable) => self.declare(variable, is_case),
            StmtKind::If { condition, ref then, ref otherwise, hint } => self.branch(condition, then, otherwise, hint),
            StmtKind::Loop { condition, tests_first, step, ref body, hint } => {
                self.repeat(condition, tests_first, step, body, hint);
            }
            StmtKind::Switch { value, ref cases, hint } => self.switch(value, cases, hint),
            StmtKind::Break => {
                if let Some(exits) = self.frame.exits.last_mut() {
                    exits.taken.push(self.ir.jump(exits.end));
                }
            }
            StmtKind::Continue => {
                if let Some(latch) = self.frame.exits.iter().rev().find_map(|exits| exits.latch) {
                    self.ir.jump(latch);
                }
            }
            StmtKind::Discard => {
                let always = self.ir.const_bool(true);
                self.ir.call_intrinsic(Intrinsic::DxDiscard, ir::TypeId::VOID, &[always]);
            }
            StmtKind::Return(value) => self.leave(value),
        }
    }

    fn leave(&mut self, result: Option<ExprId>) {
        let value = result.and_then(|result| match self.frame.result.clone() {
            Some(place) => {
                self.initialize(&place, result);
                (!self.is_aggregate(place.ty)).then(|| self.load(&place))
            }
            None => Some(self.value(result)),
        });
        let exit = self.return_value(value);
        if let Some(innermost) = self.frame.exits.iter_mut().rfind(|exits| exits.latch.is_some()) {
            innermost.taken.push(exit);
        }
    }

    fn branch(&mut self, condition: ExprId, then: &[Stmt], otherwise: &[Stmt], hint: Hint) {
        let condition = self.value(condition);
        if let Some(known) = self.ir.as_u64(condition) {
            return self.statements(if known == 0 { otherwise } else { then }, false);
        }
        let if_true = self.new_block("if.then");
        let if_false = (!otherwise.is_empty()).then(|| self.new_block("if.else"));
        let end = self.new_block("if.end");
        let branch = self.ir.branch(condition, if_true, if_false.unwrap_or(end));
        self.hint_branch(branch, hint);
        for (block, statements) in [(if_true, then)].into_iter().chain(if_false.map(|block| (block, otherwise))) {
            self.enter(block);
            self.statements(statements, false);
            self.fall_to(end);
        }
        self.enter_if_reached(end);
    }

    fn switch(&mut self, value: ExprId, cases: &[Case], hint: Hint) {
        let value = self.value(value);
        // Labels that follow one another share a block.
        let groups: Vec<&[Case]> = cases.split_inclusive(|case| !case.body.is_empty()).collect();
        let is_default = |group: &[Case]| group.iter().any(|case| case.label.is_none());
        let name = |group| if is_default(group) { "switch.default" } else { "switch.case" };
        let blocks: Vec<BlockId> = groups.iter().map(|group| self.new_block(name(group))).collect();
        let (end, ty) = (self.new_block("switch.end"), self.ir.type_of(value));
        let mut operands = vec![value, end.into()];
        for (group, &block) in groups.iter().zip(&blocks) {
            for case in *group {
                match case.label {
                    Some(label) => operands.extend([self.ir.const_int(ty, label), block.into()]),
                    None => operands[1] = block.into(),
                }
            }
        }
        let switch = self.ir.insert(Op::Switch, ir::TypeId::VOID, &operands);
        self.hint_branch(switch, hint);
        self.frame.exits.push(Exits { end, latch: None, taken: Vec::new() });
        for (group, block) in groups.into_iter().zip(blocks) {
            self.fall_to(block);
            self.enter(block);
            group.iter().for_each(|case| self.statements(&case.body, true));
        }
        self.frame.exits.pop();
        self.fall_to(end);
        self.enter_if_reached(end);
    }

    fn hint_branch(&mut self, branch: InstId, hint: Hint) {
        const KIND: &str = "hlsl.controlflow.hint";
        let number = match hint {
            Hint::Branch => 1,
            Hint::Flatten => 2,
            _ => return,
        };
        let operands = [self.ir.metadata.string(KIND), self.ir.md_i32(number)];
        let node = self.ir.metadata.tuple(&operands);
        self.attach(branch, KIND, node);
    }
}
