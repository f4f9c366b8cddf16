//! The instruction that a rule looks at, and the means to replace it.

use std::ops::{Deref, DerefMut};

use dixel_ir::analysis::known_bits::{KnownBits, low_bits};
use dixel_ir::{BinOp, Builder, Flags, InstId, Intrinsic, Module, Op, Position, TypeId, Value};

use crate::shared::patterns::Patterns;

/// Dereferences to the module.
pub(super) struct Site<'m> {
    module: &'m mut Module,
    pub inst: InstId,
    pub op: Op,
    pub ty: TypeId,
    pub flags: Flags,
    /// The first two operands; the first twice if there is only one.
    pub x: Value,
    pub y: Value,
}

impl Deref for Site<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Site<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}

pub(super) fn when(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl<'m> Site<'m> {
    pub fn new(module: &'m mut Module, inst: InstId) -> Self {
        let (op, ty, flags) = (module[inst].op, module[inst].ty, module[inst].flags);
        let (x, y) = (module.operand(inst, 0), module.operand(inst, 1.min(module.operand_count(inst) - 1)));
        Self { module, inst, op, ty, flags, x, y }
    }

    pub fn builder(&mut self) -> Builder<'_> {
        let after_phis = self[self.inst].block.filter(|_| self.op == Op::Phi).map(|block| self.after_phis(block));
        Builder::new(self.module, after_phis.unwrap_or(Position::Before(self.inst)), Some(self.inst))
    }

    pub fn binary_op(&self) -> Option<BinOp> {
        if let Op::Binary(op) = self.op { Some(op) } else { None }
    }

    /// An operation on floats takes this instruction's flags. One on integers takes none, as it may wrap.
    pub fn make(&mut self, op: BinOp, left: Value, right: Value) -> Value {
        let flags = if op.is_float() { self.flags & Flags::FAST } else { Flags::empty() };
        self.builder().with_flags(flags).binary(op, left, right)
    }

    pub fn make_int(&mut self, op: BinOp, left: Value, right: i64) -> Value {
        self.builder().binary_int(op, left, right)
    }

    pub fn negate(&mut self, value: Value) -> Value {
        let flags = self.flags & Flags::FAST;
        self.builder().with_flags(flags).fneg(value)
    }

    pub fn call(&mut self, intrinsic: Intrinsic, args: &[Value]) -> Value {
        let (ty, flags) = (self.ty, if self.ty.is_float() { self.flags & Flags::FAST } else { Flags::empty() });
        self.builder().with_flags(flags).call_intrinsic(intrinsic, ty, args).into()
    }

    /// Changes the instruction in place.
    pub fn change(&mut self, op: Op, operands: &[Value]) -> Option<Value> {
        self.module.set_op(self.inst, op);
        self.module.set_flags(self.inst, self.flags & Flags::FAST);
        operands.iter().enumerate().for_each(|(index, &operand)| self.module.set_operand(self.inst, index, operand));
        Some(self.inst.into())
    }

    /// Tries a rule on the operands in both orders.
    pub fn either_way(&mut self, rule: impl Fn(&mut Self, Value, Value) -> Option<Value>) -> Option<Value> {
        rule(self, self.x, self.y).or_else(|| rule(self, self.y, self.x))
    }

    /// The value, if it dies with this instruction.
    pub fn sole(&self, value: Value) -> Option<Value> {
        self.has_one_use(value).then_some(value)
    }

    /// The operands of a float operation that, like this one, may be computed in any way.
    pub fn loose(&self, value: Value, op: BinOp) -> Option<(Value, Value)> {
        self.as_binary(value, op).filter(|_| (self.flags & self.flags_of(value)).contains(Flags::FAST))
    }

    pub fn width_of(&self, value: Value) -> u32 {
        self.types.scalar_bits(self.type_of(value)).unwrap_or(0)
    }

    /// The bits of an integer that may be one.
    pub fn possible(&self, value: Value) -> u64 {
        KnownBits::of(self, value).map_or(u64::MAX, |known| known.possible)
    }

    pub fn is_never_negative(&self, value: Value) -> bool {
        self.width_of(value) <= 64 && self.possible(value) <= low_bits(self.width_of(value) - 1)
    }

    /// The opposite of a bool, if that takes no more instructions.
    pub fn inverted(&mut self, truth: Value) -> Option<Value> {
        if let Some(inner) = self.as_not(truth) {
            return Some(inner);
        }
        let test = self.sole(truth)?.as_inst()?;
        let op = match self[test].op {
            Op::ICmp(predicate) => Op::ICmp(predicate.inverse()),
            Op::FCmp(predicate) => Op::FCmp(predicate.inverse()),
            _ => return None,
        };
        let (operands, flags) = (self.operand_list(test), self[test].flags);
        Some(self.builder().with_flags(flags).build(op, TypeId::I1, &operands))
    }
}

pub(super) const CONSTANT_TO_THE_RIGHT: super::Rule = ("the constant goes to the right", |s| {
    when(s.x.is_constant() && !s.y.is_constant())?;
    let op = match s.op {
        Op::ICmp(predicate) => Op::ICmp(predicate.swapped()),
        Op::FCmp(predicate) => Op::FCmp(predicate.swapped()),
        op => op,
    };
    s.change(op, &[s.y, s.x])
});
