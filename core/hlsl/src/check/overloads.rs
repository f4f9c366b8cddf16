//! Choosing among overloads. The candidate whose conversions cost the least, added up, wins.

use super::Checker;
use super::convert::Conversion;
use super::qualified::Spelling;
use crate::builtins::Passing;
use crate::tree::{ExprId, ExprKind, FunctionId};
use crate::types::{Scalar, TypeId};

/// A conversion goes up to the two scalars' common one, then down. These are the kinds of change, from the mildest.
/// One of a kind outweighs any number of milder ones.
#[derive(Clone, Copy)]
enum Change {
    Splat,
    Promotion,
    SignOnTheWayDown,
    SignOnTheWayUp,
    CastDown,
    CastUp,
    Truncation,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub struct Cost(u128);

impl Cost {
    fn add(&mut self, change: Change) {
        self.0 = self.0.saturating_add(1 << (12 * change as u32));
    }
}

#[derive(PartialEq)]
enum Step {
    Free,
    Promotion,
    Sign,
    Cast,
}

/// What it takes to widen `from` to `to`, which is their common scalar.
fn step(from: Scalar, to: Scalar) -> Step {
    let is_plain = |it: Scalar| {
        !it.is_minimum_precision() && !matches!(it, Scalar::Bool | Scalar::PackedInt8 | Scalar::PackedUint8)
    };
    if from == to {
        Step::Free
    } else if from.is_float() != to.is_float() || !is_plain(to) {
        Step::Cast
    } else if from.is_literal() {
        Step::Free
    } else if from.is_float()
        || from.bits() < to.bits()
            && (is_plain(from) || from.is_minimum_precision() && from.is_signed() == to.is_signed())
    {
        Step::Promotion
    } else if is_plain(from) {
        Step::Sign
    } else {
        Step::Cast
    }
}

impl Checker<'_> {
    /// What passing the arguments costs, or why one cannot be passed.
    pub(super) fn cost_of_call(&self, parameters: &[(TypeId, Passing)], arguments: &[ExprId]) -> Result<Cost, String> {
        let mut cost = Cost::default();
        for (number, (&(wanted, passing), &argument)) in (1..).zip(parameters.iter().zip(arguments)) {
            let given = self.type_of(argument);
            let is_written = matches!(passing, Passing::Out | Passing::InOut);
            if let Some(reason) = is_written.then(|| self.unwritable(argument)).flatten() {
                return Err(format!("argument {number} is written to; {reason}"));
            }
            let is_base = self.conversion(given, wanted, false) == Some(Conversion::ToBase);
            let ways = [(given, wanted, passing != Passing::Out || is_base), (wanted, given, is_written && !is_base)];
            for (from, to, _) in ways.into_iter().filter(|way| way.2) {
                match self.conversion(from, to, false) {
                    Some(Conversion::Same | Conversion::Heap | Conversion::Contents) => {}
                    Some(_) if passing != Passing::Reference => self.add_cost(&mut cost, from, to),
                    _ => {
                        let (from, to) = (self.type_name(from), self.type_name(to));
                        return Err(format!("argument {number} does not convert from '{from}' to '{to}'"));
                    }
                }
            }
        }
        Ok(cost)
    }

    pub(super) fn parameter_spellings(&self, function: FunctionId) -> impl Iterator<Item = Spelling> {
        self.program.functions[function].parameters.iter().map(|id| self.spellings.get(id).copied().unwrap_or_default())
    }

    /// How far a function's parameters are from being spelt as the variables in its arguments are.
    pub(super) fn spelling_distance(&self, function: FunctionId, arguments: &[ExprId]) -> u32 {
        let spelling = |mut expr: ExprId| loop {
            expr = match self.program.exprs[expr].kind {
                ExprKind::Variable(id) => break self.spellings.get(&id).copied().unwrap_or_default(),
                ExprKind::Swizzle(inner, _)
                | ExprKind::Index(inner, _)
                | ExprKind::Unary(_, inner)
                | ExprKind::Binary(_, inner, _) => inner,
                _ => break Spelling::Plain,
            }
        };
        let pairs = self.parameter_spellings(function).zip(arguments);
        pairs.map(|(wanted, &argument)| (wanted as u32).abs_diff(spelling(argument) as u32) * 3 + wanted as u32).sum()
    }

    fn add_cost(&self, cost: &mut Cost, from: TypeId, to: TypeId) {
        let (given, wanted) = (self.summary(from).leaves, self.summary(to).leaves);
        if given != wanted {
            cost.add(if given < wanted { Change::Splat } else { Change::Truncation });
        }
        let types = &self.program.types;
        let (Some(source), Some(target)) = (types.scalar(from), types.scalar(to)) else {
            // The nearer base is the better, and any base is better than another struct of the same leaves.
            let distance = self.bases(from).position(|base| base == to).unwrap_or(crate::limits::TYPE_NESTING as usize);
            return (0..=distance).for_each(|_| cost.add(Change::Splat));
        };
        if matches!(types[from], crate::types::Type::Enum(_)) && source == target {
            return cost.add(Change::Promotion);
        }
        let common = Scalar::combine(source, target);
        match step(source, common) {
            Step::Free => {}
            Step::Promotion => cost.add(Change::Promotion),
            Step::Sign => cost.add(Change::SignOnTheWayUp),
            Step::Cast => cost.add(Change::CastUp),
        }
        match step(target, common) {
            Step::Free => {}
            Step::Sign => cost.add(Change::SignOnTheWayDown),
            Step::Promotion | Step::Cast => cost.add(Change::CastDown),
        }
    }
}
