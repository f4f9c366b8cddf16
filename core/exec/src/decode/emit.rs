//! Appends steps, and the short formulas that instructions are spelled in.

use super::{Decoder, Slots};
use crate::code::{Action, LaneAction, Slot, Step};
use crate::error::Result;
use crate::scalar::{Float, IntOp, Kind, Promises, Pure, RealOp, Relation, Scalar};

fn three(operands: &[Slot]) -> [Slot; 3] {
    [0, 1, 2].map(|index| operands.get(index).copied().unwrap_or(Slot::ZERO))
}

impl Decoder<'_> {
    pub fn constant(&mut self, scalar: Scalar) -> Slot {
        self.code.constants.push(scalar);
        Slot::Constant(self.code.constants.len() as u32 - 1)
    }

    pub fn known(&self, slot: Slot) -> Option<Scalar> {
        if let Slot::Constant(index) = slot { Some(self.code.constants[index as usize]) } else { None }
    }

    pub fn number(&mut self, bits: impl Into<u128>) -> Slot {
        let bits = bits.into();
        let slot = self.numbers.get(&bits).copied().unwrap_or_else(|| self.constant(Scalar::new(bits)));
        *self.numbers.entry(bits).or_insert(slot)
    }

    pub fn real_number(&mut self, float: Float, value: f64) -> Slot {
        self.number(float.encode(value))
    }

    pub fn register(&mut self) -> u32 {
        self.code.registers += 1;
        self.code.registers - 1
    }

    pub fn push(&mut self, action: Action, result: u32, operands: &[Slot]) {
        self.spent += 2;
        self.code.steps.push(Step { action, result, operands: three(operands) });
        self.code.sources.push(self.source);
    }

    /// Appends a step that has no result.
    pub fn effect(&mut self, action: Action, operands: &[Slot]) {
        self.push(action, 0, operands);
    }

    /// Appends a lane's action that has no result.
    pub fn act(&mut self, action: LaneAction, operands: &[Slot]) {
        self.effect(Action::Lane(action), operands);
    }

    pub fn emit(&mut self, action: Action, operands: &[Slot]) -> Slot {
        let result = self.register();
        self.push(action, result, operands);
        Slot::Register(result)
    }

    pub fn lane(&mut self, action: LaneAction, operands: &[Slot]) -> Slot {
        self.emit(Action::Lane(action), operands)
    }

    /// Computes the result at once if the operands are constants, which is how constant expressions get a value.
    pub fn pure(&mut self, pure: Pure, operands: &[Slot]) -> Slot {
        match three(operands).map(|slot| self.known(slot)) {
            [Some(a), Some(b), Some(c)] => {
                self.spent += 2;
                self.constant(pure.apply(&a, &b, &c))
            }
            _ => self.lane(LaneAction::Pure(pure), operands),
        }
    }

    pub fn int(&mut self, op: IntOp, width: u8, operands: &[Slot]) -> Slot {
        self.pure(Pure::int(op, width), operands)
    }

    /// An integer operation whose second operand is a number.
    pub fn int_with(&mut self, op: IntOp, width: u8, value: Slot, number: u32) -> Slot {
        let number = self.number(number);
        self.int(op, width, &[value, number])
    }

    pub fn real(&mut self, op: RealOp, float: Float, operands: &[Slot]) -> Slot {
        self.pure(Pure::Real(op, float, self.leeway), operands)
    }

    /// The integer or the float operation, as `kind` demands.
    pub fn either(&self, kind: Kind, int: IntOp, real: RealOp) -> Pure {
        match kind {
            Kind::Int(width) => Pure::int(int, width),
            Kind::Float(float) => Pure::Real(real, float, self.leeway),
        }
    }

    pub fn compare(&mut self, relation: Relation, kind: Kind, signed: bool, operands: &[Slot]) -> Slot {
        match kind {
            Kind::Int(width) => self.pure(Pure::IntCompare { relation, width, signed }, operands),
            Kind::Float(float) => self.pure(Pure::RealCompare(relation, float, self.leeway), operands),
        }
    }

    pub fn equals(&mut self, width: u8, value: Slot, number: u32) -> Slot {
        let number = self.number(number);
        self.compare(Relation::EQUAL, Kind::Int(width), false, &[value, number])
    }

    pub fn select(&mut self, condition: Slot, yes: Slot, no: Slot) -> Slot {
        self.pure(Pure::Select, &[condition, yes, no])
    }

    pub fn resize(&mut self, value: Slot, from: u8, to: u8, signed: bool) -> Slot {
        if from == to {
            value
        } else {
            self.pure(Pure::Resize { from, to, signed, promises: Promises::NONE }, &[value])
        }
    }

    /// Joins the bits of `slots`, lowest first, and cuts them into `count` values of another width.
    pub fn repack(&mut self, slots: &[Slot], from: u8, to: u8, count: usize) -> Slots {
        if from == to {
            return slots.into();
        }
        let (from, to) = (usize::from(from), usize::from(to));
        let cut = |index: usize| {
            let (mut value, mut bit) = (Slot::ZERO, index * to);
            while let Some(&source) = slots.get(bit / from).filter(|_| bit < (index + 1) * to) {
                let length = (from - bit % from).min(to - bit % to);
                let deposit = Pure::Deposit { from: (bit % from) as u8, to: (bit % to) as u8, length: length as u8 };
                value = self.pure(deposit, &[value, source]);
                bit += length;
            }
            value
        };
        (0..count).map(cut).collect()
    }

    /// Applies a formula to each lane of up to three operands. A scalar operand serves every lane.
    pub fn each(&mut self, operands: &[Slots], formula: &dyn Fn(&mut Self, [Slot; 3]) -> Slot) -> Result<Slots> {
        let lanes = operands.iter().map(|operand| operand.len()).max().unwrap_or(0);
        let mut results = Slots::new();
        for lane in 0..lanes {
            self.spend(1)?;
            let pick = |index: usize| operands.get(index).and_then(|slots| slots.get(lane).or(slots.first()).copied());
            results.push(formula(self, [0, 1, 2].map(|index| pick(index).unwrap_or(Slot::ZERO))));
        }
        Ok(results)
    }

    pub fn map(&mut self, pure: Pure, operands: &[Slots]) -> Result<Slots> {
        self.each(operands, &|decoder, lane| decoder.pure(pure, &lane))
    }

    /// Combines values from left to right.
    pub fn chain(&mut self, combine: Pure, values: &[Slot]) -> Slot {
        values.iter().copied().reduce(|sum, value| self.pure(combine, &[sum, value])).unwrap_or(Slot::ZERO)
    }
}
