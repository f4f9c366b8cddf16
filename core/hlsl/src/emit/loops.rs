//! Loops, and what keeps a wave operation in front of a `break` inside its loop.

use dixel_dxil::ops::derived;
use dixel_ir::{self as ir, BlockId, FuncId, InstId, IntPredicate, Md, Module, Op, Position, Value};
use rustc_hash::FxHashSet;

use super::Emitter;
use crate::tree::{ExprId, Hint, Stmt};

/// Where `break` and `continue` go in a loop or a `switch`.
#[derive(Clone)]
pub struct Exits {
    pub end: BlockId,
    pub latch: Option<BlockId>,
    /// The `break`s and `return`s that leave it.
    pub taken: Vec<InstId>,
}

/// A loop that something leaves early. Its blocks lie from its header to its latch.
pub struct Loop {
    header: BlockId,
    latch: BlockId,
    exits: Vec<InstId>,
}

impl Emitter<'_> {
    pub(super) fn repeat(
        &mut self,
        condition: Option<ExprId>,
        tests_first: bool,
        step: Option<ExprId>,
        body: &[Stmt],
        hint: Hint,
    ) {
        let (first_test, last_test) = if tests_first { (condition, None) } else { (None, condition) };
        let header = self.new_block(if first_test.is_some() { "loop.test" } else { "loop.body" });
        let (latch, end) = (self.new_block("loop.next"), self.new_block("loop.end"));
        let limit = if let Hint::Unroll(Some(limit)) = hint { Some((self.trip_counter(), limit)) } else { None };
        self.ir.jump(header);
        self.enter(header);
        if let Some(condition) = first_test {
            let start = self.new_block("loop.body");
            self.test(Some(condition), start, end);
            self.enter_if_reached(start);
        }
        self.frame.exits.push(Exits { end, latch: Some(latch), taken: Vec::new() });
        self.statements(body, false);
        let exits = self.frame.exits.pop().map(|exits| exits.taken).unwrap_or_default();
        self.fall_to(latch);
        if self.ir.has_uses(latch) {
            self.enter(latch);
            if let Some(step) = step {
                self.place(step);
            }
            if let Some((counter, limit)) = limit {
                self.count_trip(counter, limit, end);
            }
            let back = self.test(last_test, header, end);
            if self.ir.operands(back).any(|target| target == header.into()) {
                self.hint_loop(back, hint);
                self.functions.loops.extend((!exits.is_empty()).then_some(Loop { header, latch, exits }));
            }
        }
        self.enter_if_reached(end);
    }

    fn trip_counter(&mut self) -> Value {
        let counter = self.in_prologue(|this| this.ir.named("trips.addr").alloca(ir::TypeId::I32, None)).into();
        let zero = self.ir.const_i32(0);
        self.ir.store(zero, counter, None);
        counter
    }

    /// `[unroll(n)]` ends a loop after `n` iterations, whatever its condition says.
    fn count_trip(&mut self, counter: Value, limit: u32, end: BlockId) {
        let before = self.ir.load(ir::TypeId::I32, counter, None).into();
        let (trips, limit) = (self.ir.named("trips").binary_int(ir::BinOp::Add, before, 1), self.ir.const_i32(limit));
        self.ir.store(trips, counter, None);
        let (has_more, again) = (self.ir.icmp(IntPredicate::Ult, trips, limit), self.new_block("loop.again"));
        self.ir.branch(has_more, again, end);
        self.enter(again);
    }

    fn test(&mut self, condition: Option<ExprId>, if_true: BlockId, if_false: BlockId) -> InstId {
        let Some(condition) = condition.map(|condition| self.value(condition)) else { return self.ir.jump(if_true) };
        match self.ir.as_u64(condition) {
            Some(known) => self.ir.jump(if known == 0 { if_false } else { if_true }),
            None => self.ir.branch(condition, if_true, if_false),
        }
    }

    fn hint_loop(&mut self, back: InstId, hint: Hint) {
        let (name, count) = match hint {
            Hint::Unroll(None) => ("llvm.loop.unroll.full", None),
            Hint::Unroll(count) => ("llvm.loop.unroll.count", count),
            Hint::Loop => ("llvm.loop.unroll.disable", None),
            _ => return,
        };
        let mut operands = vec![self.ir.metadata.string(name)];
        operands.extend(count.map(|count| self.ir.md_i32(count)));
        let (property, node) = (self.ir.metadata.tuple(&operands), self.ir.metadata.reserve());
        self.ir.metadata.define(node, Md::Tuple { distinct: true, operands: [node, property].into() });
        self.attach(back, "llvm.loop", node);
    }

    /// A block that ends in `break` cannot reach the loop's header, so to a driver it is not in the loop, and lanes
    /// that left in different iterations may run it together. Where a wave operation would see that, the exit gets a
    /// second way, back into the loop, which is never taken.
    pub(super) fn keep_wave_operations_in_loops(&mut self) {
        let loops = std::mem::take(&mut self.functions.loops);
        let waving = if loops.is_empty() { FxHashSet::default() } else { blocks_with_wave_operations(&self.ir) };
        let mut flag = None;
        for each in loops.iter().filter(|_| !waving.is_empty()) {
            if each.blocks_that_leave(&self.ir).any(|block| waving.contains(&block)) {
                let flag = *flag.get_or_insert_with(|| self.break_flag());
                each.exits.iter().for_each(|&exit| self.make_conditional(exit, each.latch, flag));
            }
        }
    }

    /// Drivers know this constant by the name that DXC gives it, and the optimizer does not look into it.
    fn break_flag(&mut self) -> Value {
        let ty = self.ir.types.array(ir::TypeId::I32, 1);
        let zero = self.ir.const_zero(ty);
        let flag = self.add_global("dx.break.cond", 0, zero);
        self.ir[flag].is_constant = true;
        let indices = [self.ir.const_i32(0); 2];
        self.ir.with_flags(ir::Flags::INBOUNDS).gep(ty, flag.into(), &indices)
    }

    fn make_conditional(&mut self, exit: InstId, latch: BlockId, flag: Value) {
        let Some((block, rest)) = self.ir.split_block(exit, "loop.exit") else { return };
        self.ir.position = Position::End(block);
        self.at(self.ir.span_of(exit), |this| {
            let (word, zero) = (this.ir.load(ir::TypeId::I32, flag, None), this.ir.const_i32(0));
            let always = this.ir.named("always").icmp(IntPredicate::Eq, word.into(), zero);
            this.ir.branch(always, rest, latch);
        });
    }
}

impl Loop {
    /// The blocks of its body from which there is no way to the next iteration.
    fn blocks_that_leave(&self, module: &Module) -> impl Iterator<Item = BlockId> {
        let mut inside = FxHashSet::from_iter([self.header]);
        let mut pending = vec![self.latch];
        while let Some(block) = pending.pop() {
            if inside.insert(block) {
                pending.extend(module.predecessors(block));
            }
        }
        let blocks = std::iter::successors(Some(self.header), |&block| module.next_block(block));
        blocks.take_while(|&block| block != self.latch).filter(move |block| !inside.contains(block))
    }
}

/// The blocks that call a wave operation, directly or through functions.
fn blocks_with_wave_operations(module: &Module) -> FxHashSet<BlockId> {
    let is_wave_operation = |&function: &FuncId| {
        let name = module.intrinsic(function).map_or("", |intrinsic| intrinsic.name());
        name.starts_with("llvm.dx.wave.") && !name.contains(".get")
            || name.starts_with("llvm.dx.quad.")
            || derived::operation(module, function).is_some_and(|op| op.is_wave_operation())
    };
    let mut pending: Vec<FuncId> = module.functions().filter(is_wave_operation).collect();
    let (mut blocks, mut functions) = (FxHashSet::default(), FxHashSet::default());
    while let Some(callee) = pending.pop() {
        for call in module.users(callee).filter(|&user| matches!(module[user].op, Op::Call(_))) {
            blocks.extend(module[call].block);
            pending.extend(module.function_of(call).filter(|&caller| functions.insert(caller)));
        }
    }
    blocks
}
