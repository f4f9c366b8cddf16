//! Rules for selects, phis and branches, and for operations on their results.

use dixel_ir::{BinOp, Builder, CastOp, Flags, FloatPredicate, InstId, IntPredicate, Intrinsic, Op, TypeId, Value};
use smallvec::SmallVec;

use super::Rule;
use super::site::{Site, when};
use crate::shared::behaviour::is_speculatable;
use crate::shared::patterns::Patterns;
use crate::shared::simplify::fold;

pub(super) static BRANCHES: &[Rule] = &[("a negated condition swaps the targets", |s| {
    let condition = s.as_not(s.x)?;
    s.change(s.op, &[condition, s.operand(s.inst, 2), s.y])
})];

/// The result of this instruction if its one variable operand, `chosen`, were `constant`.
fn with(s: &mut Site, chosen: Value, constant: Value) -> Option<Value> {
    let operands: SmallVec<[Value; 2]> =
        s.operands(s.inst).map(|at| if at == chosen { constant } else { at }).collect();
    let inst = s.inst;
    fold(s, inst, &operands).filter(|&result| s.as_bits(result).is_some())
}

fn only_variable(s: &Site) -> Option<Value> {
    [(s.x, s.y), (s.y, s.x)].into_iter().find(|&(a, b)| a == b || b.is_constant()).map(|(variable, _)| variable)
}

pub(super) static OPERANDS: &[Rule] = &[
    ("an operation on a choice of constants is a choice of results", |s| {
        let chosen = only_variable(s)?;
        let [condition, a, b] = s.as_select(chosen)?;
        let (a, b) = (with(s, chosen, a)?, with(s, chosen, b)?);
        Some(s.builder().select(condition, a, b))
    }),
    ("an operation on a phi of constants is a phi of results", |s| {
        let (chosen, ty, inst) = (s.sole(only_variable(s)?)?, s.ty, s.inst);
        let phi = chosen
            .as_inst()
            .filter(|&phi| s[phi].op == Op::Phi && s.incoming(phi).all(|(value, _)| value.is_constant()))?;
        let mut operands = s.operand_list(phi);
        for value in operands.iter_mut().step_by(2) {
            *value = with(s, chosen, *value)?;
        }
        Some(Builder::new(s, dixel_ir::Position::Before(phi), Some(inst)).insert(Op::Phi, ty, &operands).into())
    }),
];

fn choices(s: &Site) -> [Value; 2] {
    [s.y, s.operand(s.inst, 2)]
}

pub(super) static SELECTS: &[Rule] = &[
    ("a negated condition swaps the choices", |s| {
        let (condition, [a, b]) = (s.as_not(s.x)?, choices(s));
        s.change(s.op, &[condition, b, a])
    }),
    ("a choice of false or true negates", |s| {
        when(s.ty == TypeId::I1 && choices(s).map(|choice| s.int(choice)) == [Some(0), Some(-1)])?;
        Some(s.make_int(BinOp::Xor, s.x, -1))
    }),
    ("a choice of 1 or 0 widens the condition", |s| {
        let (ty, numbers) = (s.ty, choices(s).map(|choice| s.as_u64(choice)));
        let truth = match numbers {
            [Some(1), Some(0)] => s.x,
            [Some(0), Some(1)] => s.inverted(s.x)?,
            _ => return None,
        };
        Some(s.builder().cast(CastOp::ZExt, truth, ty))
    }),
    ("the inner choice has the same condition", |s| {
        let [a, b] = choices(s);
        let inner = |choice, side: usize| s.as_select(choice).filter(|inner| inner[0] == s.x).map(|inner| inner[side]);
        inner(a, 1).or(inner(b, 2))?;
        s.change(s.op, &[s.x, inner(a, 1).unwrap_or(a), inner(b, 2).unwrap_or(b)])
    }),
    ("choosing the lesser or greater is one operation", |s| {
        let (test, [a, b]) = (s.sole(s.x)?.as_inst()?, choices(s));
        let intrinsics = extremes(s, test)?;
        let order = [[a, b], [b, a]].into_iter().position(|pair| s.operands(test).eq(pair))?;
        Some(s.call(intrinsics[order], &[a, b]))
    }),
    ("what both choices do is done once", |s| {
        let ([a, b], condition) = (choices(s), s.x);
        let (model, place, values) = common_operation(s, &[a, b])?;
        let chosen = s.builder().select(condition, values[0], values[1]);
        Some(repeat(s, model, place, chosen, &[a, b]))
    }),
];

/// What `test ? left : right` computes, and what `test ? right : left` does.
fn extremes(s: &Site, test: InstId) -> Option<[Intrinsic; 2]> {
    use {FloatPredicate as F, IntPredicate as I, Intrinsic::*};
    match s[test].op {
        _ if s.width_of(s.y) < 16 => None,
        Op::ICmp(I::Slt | I::Sle) => Some([Smin, Smax]),
        Op::ICmp(I::Sgt | I::Sge) => Some([Smax, Smin]),
        Op::ICmp(I::Ult | I::Ule) => Some([Umin, Umax]),
        Op::ICmp(I::Ugt | I::Uge) => Some([Umax, Umin]),
        _ if !s[test].flags.contains(Flags::NNAN | Flags::NSZ) => None,
        Op::FCmp(F::Olt | F::Ole | F::Ult | F::Ule) => Some([Minnum, Maxnum]),
        Op::FCmp(F::Ogt | F::Oge | F::Ugt | F::Uge) => Some([Maxnum, Minnum]),
        _ => None,
    }
}

/// If all values are one operation that differs in one operand: one of them, the operand's place, and its values.
///
/// Where the operation is a cast, a constant counts if it is the cast of another.
fn common_operation(s: &mut Site, values: &[Value]) -> Option<(InstId, usize, SmallVec<[Value; 2]>)> {
    let insts: SmallVec<[InstId; 2]> = values.iter().filter_map(|value| value.as_inst()).collect();
    let (model, op, ty) = insts.first().map(|&model| (model, s[model].op, s[model].ty))?;
    when(matches!(op, Op::Binary(_) | Op::Cast(_) | Op::FNeg) && is_speculatable(s, model))?;
    when(insts.iter().all(|&inst| s[inst].op == op && s.has_one_use(inst.into())))?;
    let is_shared = |place| insts.iter().all(|&inst| s.operand(inst, place) == s.operand(model, place));
    let place = match op {
        Op::Binary(_) if is_shared(1) => 0,
        Op::Binary(BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem) => return None,
        Op::Binary(_) => is_shared(0).then_some(1)?,
        _ => 0,
    };
    let source = s.type_of(s.operand(model, place));
    when(s.types.scalar_bits(source).is_some())?;
    let operand = |&value: &Value| match value.as_inst() {
        Some(inst) => Some(s.operand(inst, place)).filter(|&operand| s.type_of(operand) == source),
        None => {
            let bit = s
                .as_u64(value)
                .filter(|&bit| bit < 2 && op == Op::Cast(CastOp::ZExt) && source == TypeId::I1 && ty != source)?;
            Some(s.const_bool(bit == 1))
        }
    };
    Some((model, place, values.iter().map(operand).collect::<Option<_>>()?))
}

/// `model` with another operand, and with the flags that all of `originals` have.
fn repeat(s: &mut Site, model: InstId, place: usize, operand: Value, originals: &[Value]) -> Value {
    let (op, ty, mut operands) = (s[model].op, s[model].ty, s.operand_list(model));
    let flags = originals.iter().fold(Flags::all(), |flags, &original| flags & s.flags_of(original));
    operands[place] = operand;
    s.builder().with_flags(flags).build(op, ty, &operands)
}

pub(super) static PHIS: &[Rule] = &[("what every path does is done once", |s| {
    let (phi, values): (_, SmallVec<[Value; 2]>) = (s.inst, s.incoming(s.inst).map(|(value, _)| value).collect());
    let (model, place, sources) = common_operation(s, &values)?;
    // An operand that all paths share must not be one that this block is about to make anew.
    let is_made_here = |operand: Value| operand.as_inst().is_some_and(|inst| s[inst].block == s[phi].block);
    when(!s.operands(model).enumerate().any(|(index, operand)| index != place && is_made_here(operand)))?;
    let mut operands = s.operand_list(phi);
    operands.iter_mut().step_by(2).zip(&sources).for_each(|(operand, &source)| *operand = source);
    let ty = s.type_of(sources[0]);
    let chosen = Builder::before(s, phi).insert(Op::Phi, ty, &operands);
    Some(repeat(s, model, place, chosen.into(), &values))
})];
