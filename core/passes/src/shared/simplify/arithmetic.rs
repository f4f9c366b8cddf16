//! Identities of arithmetic. A commutative operation comes with its constant on the right.

use dixel_ir::analysis::known_bits::{KnownBits, low_bits};
use dixel_ir::{BinOp, CastOp, Flags, InstId, IntPredicate, Intrinsic, Module, Op, TypeId, Value};

use super::Simplified;
use crate::shared::patterns::Patterns;

pub(super) fn int_binary(module: &mut Module, op: BinOp, x: Value, y: Value) -> Simplified {
    use BinOp::*;
    let ty = module.type_of(x);
    let other_of = |whole, op, part| {
        module
            .as_binary(whole, op)
            .and_then(|(a, b)| [(a, b), (b, a)].into_iter().find(|pair| pair.1 == part))
            .map(|pair| pair.0)
    };
    let are_opposite = || module.as_not(x) == Some(y) || module.as_not(y) == Some(x);
    let either_way =
        |op| other_of(x, op, y).map(|rest| (x, y, rest)).or_else(|| other_of(y, op, x).map(|rest| (y, x, rest)));
    let (constant, rule) = match (op, module.int(y)) {
        (Add | Sub | Or | Xor | Shl | LShr | AShr, Some(0)) => return Some((x, "zero changes nothing")),
        (Mul | UDiv | SDiv, Some(1)) => return Some((x, "one changes nothing")),
        (And, Some(-1)) => return Some((x, "a full mask changes nothing")),
        (Mul | And, Some(0)) => (0, "zero absorbs the other operand"),
        (Or, Some(-1)) => (-1, "all ones absorb the other operand"),
        (URem | SRem, Some(1)) => (0, "a division by one leaves nothing"),
        (Shl | LShr | AShr, _) if module.is_zero(x) => (0, "a shifted zero is zero"),
        (Sub | Xor, _) if x == y => (0, "a value cancels itself"),
        (And | Or, _) if x == y => return Some((x, "a value combined with itself")),
        (And | Or, None) if are_opposite() => (if op == And { 0 } else { -1 }, "a value combined with its complement"),
        (Sub, _) => {
            let undone = other_of(x, Add, y).or(module.as_binary(y, Sub).filter(|&(a, _)| a == x).map(|(_, b)| b));
            return Some((undone?, "a subtraction undoes an addition"));
        }
        (Add, _) => {
            let undone = |a, b| module.as_binary(a, Sub).filter(|&(_, taken)| taken == b).map(|(rest, _)| rest);
            return Some((undone(x, y).or_else(|| undone(y, x))?, "an addition undoes a subtraction"));
        }
        (Xor, _) => return Some((either_way(Xor)?.2, "a second xor undoes the first")),
        (And | Or, None) => {
            let repeated = either_way(op).map(|(whole, _, _)| (whole, "a value combined with itself"));
            return repeated.or_else(|| Some((either_way(if op == And { Or } else { And })?.1, "the absorption law")));
        }
        (And | Or | LShr | UDiv | URem, Some(_)) => {
            let (known, bits) = (KnownBits::of(module, x)?, module.as_u64(y)?);
            match op {
                And if known.possible & !bits == 0 => return Some((x, "the mask clears no bit that can be set")),
                And if known.possible & bits == known.certain & bits => {
                    ((known.certain & bits) as i64, "the masked bits are known")
                }
                Or if bits & !known.certain == 0 => return Some((x, "the bits are set already")),
                LShr if bits < 64 && known.possible >> bits == 0 => (0, "every bit that can be set is shifted out"),
                UDiv if known.possible < bits => (0, "the divisor is always greater"),
                URem if known.possible < bits => return Some((x, "the divisor is always greater")),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some((module.const_int(ty, constant), rule))
}

pub(super) fn float_binary(module: &mut Module, op: BinOp, flags: Flags, x: Value, y: Value) -> Simplified {
    use BinOp::*;
    let ty = module.type_of(x);
    let (ignores_sign, is_finite) = (flags.contains(Flags::NSZ), flags.contains(Flags::NNAN | Flags::NINF));
    let is_loose = ignores_sign && flags.contains(Flags::REASSOC);
    let (constant, rule) = match (op, module.float(y)) {
        (FAdd | FSub, Some(zero @ 0.0)) if ignores_sign || zero.is_sign_negative() == (op == FAdd) => {
            return Some((x, "zero changes nothing"));
        }
        (FMul | FDiv, Some(1.0)) => return Some((x, "one changes nothing")),
        (FMul, Some(0.0)) if ignores_sign && is_finite => (0.0, "zero absorbs the other operand"),
        (FDiv, _) if module.float(x) == Some(0.0) && ignores_sign && is_finite => (0.0, "zero absorbs the divisor"),
        (FSub, _) if x == y && is_finite => (0.0, "a value cancels itself"),
        (FDiv, _) if x == y && is_finite => (1.0, "a value cancels itself"),
        (FSub, _) if is_loose => {
            let (a, b) = module.as_binary(x, FAdd)?;
            return [(a, b), (b, a)]
                .into_iter()
                .find(|pair| pair.1 == y)
                .map(|pair| (pair.0, "a subtraction undoes an addition"));
        }
        (FAdd, _) if is_loose => {
            let undone = |a, b| module.as_binary(a, FSub).filter(|&(_, taken)| taken == b).map(|(rest, _)| rest);
            return Some((undone(x, y).or_else(|| undone(y, x))?, "an addition undoes a subtraction"));
        }
        _ => return None,
    };
    Some((module.const_float(ty, constant), rule))
}

pub(super) fn negation(module: &Module, value: Value) -> Simplified {
    Some((module.as_negation(value)?, "a second negation undoes the first"))
}

pub(super) fn int_compare(module: &mut Module, predicate: IntPredicate, ty: TypeId, x: Value, y: Value) -> Simplified {
    use IntPredicate::*;
    let (predicate, x, y) = if x.is_constant() { (predicate.swapped(), y, x) } else { (predicate, x, y) };
    if x == y {
        let holds = matches!(predicate, Eq | Uge | Ule | Sge | Sle);
        return Some((module.const_bits(ty, holds.into()), "a value compared with itself"));
    }
    let bound = module.int(y)?;
    let widened = module.as_cast(x, CastOp::ZExt).filter(|&inner| module.type_of(inner) == ty);
    match (predicate, bound, widened) {
        (Ne | Ugt | Sgt, 0, Some(truth)) | (Eq, 1, Some(truth)) => return Some((truth, "a widened bool tested again")),
        (Ne, 0, _) | (Eq, -1, _) if module.type_of(x) == ty => return Some((x, "a bool tested again")),
        _ => {}
    }
    let (known, bits) = (KnownBits::of(module, x)?, module.as_u64(y)?);
    let most_signed = low_bits(module.types.int_bits(module.type_of(x))? - 1);
    let (least, most, bound): (i128, i128, i128) = match predicate.is_signed() {
        true if known.possible > most_signed => (-1 - i128::from(most_signed), most_signed.into(), bound.into()),
        true => (known.certain.into(), known.possible.into(), bound.into()),
        false => (known.certain.into(), known.possible.into(), i128::from(bits)),
    };
    let holds = match predicate {
        Eq | Ne if bits & !known.possible != 0 || known.certain & !bits != 0 => predicate == Ne,
        Ult | Slt | Uge | Sge if most < bound || least >= bound => (most < bound) == matches!(predicate, Ult | Slt),
        Ugt | Sgt | Ule | Sle if least > bound || most <= bound => (least > bound) == matches!(predicate, Ugt | Sgt),
        _ => return None,
    };
    Some((module.const_bool(holds), "the value's range decides the comparison"))
}

pub(super) fn cast(module: &Module, cast: CastOp, value: Value, to: TypeId) -> Simplified {
    use CastOp::*;
    let inner = value.as_inst()?;
    let Op::Cast(first) = module[inner].op else { return None };
    let source = Some(module.operand(inner, 0)).filter(|&source| module.type_of(source) == to)?;
    let undoes = match (first, cast) {
        (ZExt | SExt, Trunc) | (FpExt, FpTrunc) | (BitCast, BitCast) => true,
        (Trunc, ZExt) => KnownBits::of(module, source)?.possible <= low_bits(module.types.int_bits(module[inner].ty)?),
        _ => false,
    };
    undoes.then_some((source, "a cast undoes another"))
}

pub(super) fn select(module: &Module, condition: Value, if_true: Value, if_false: Value) -> Simplified {
    let is_bool = module.type_of(condition) == module.type_of(if_true);
    let equated = || {
        let test = condition.as_inst()?;
        let Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)) = module[test].op else { return None };
        let compared = [module.operand(test, 0), module.operand(test, 1)];
        let is_same = compared == [if_true, if_false] || compared == [if_false, if_true];
        let other = if predicate == IntPredicate::Eq { if_false } else { if_true };
        (is_same && !module.types.is_pointer(module.type_of(other))).then_some(other)
    };
    Some(match module.int(condition) {
        Some(truth) => (if truth != 0 { if_true } else { if_false }, "the condition is a constant"),
        _ if if_true == if_false => (if_true, "both choices are the same"),
        _ if module.is_undefined(if_false) => (if_true, "undef may be the other choice"),
        _ if module.is_undefined(if_true) => (if_false, "undef may be the other choice"),
        _ if is_bool
            && (if_true == condition || module.int(if_true) == Some(-1))
            && (if_false == condition || module.is_zero(if_false)) =>
        {
            (condition, "the choice is the condition itself")
        }
        _ => (equated()?, "the choices are equal whenever the other is taken"),
    })
}

pub(super) fn call(module: &mut Module, call: InstId, args: &[Value]) -> Simplified {
    use Intrinsic::*;
    let intrinsic = module.called_intrinsic(call)?;
    match (intrinsic, args) {
        (Smin | Smax | Umin | Umax | Minnum | Maxnum, &[a, b]) if a == b => Some((a, "a value compared with itself")),
        (Umin | Umax, &[a, b]) => {
            let [first, second] = [KnownBits::of(module, a)?, KnownBits::of(module, b)?];
            let (less, greater) = match () {
                _ if first.possible <= second.certain => (a, b),
                _ if second.possible <= first.certain => (b, a),
                _ => return None,
            };
            Some((if intrinsic == Umin { less } else { greater }, "the value's range decides the comparison"))
        }
        (Fabs | DxSaturate | DxFrac, &[x]) if module.as_call(x, intrinsic).is_some() => Some((x, "once is enough")),
        (Fabs, &[x]) if module.as_call(x, DxSaturate).is_some() => Some((x, "the value is never negative")),
        (Floor | Ceil | Trunc | Roundeven, &[x]) => {
            let is_whole = matches!(module.called_intrinsic(x), Some(Floor | Ceil | Trunc | Roundeven))
                || matches!(module.op_of(x), Some(Op::Cast(CastOp::SiToFp | CastOp::UiToFp)));
            is_whole.then_some((x, "the value is whole already"))
        }
        (Fmuladd, &[a, b, c]) if module[call].flags.contains(Flags::FAST) => [a, b]
            .iter()
            .any(|&factor| module.float(factor) == Some(0.0))
            .then_some((c, "zero absorbs the other operand")),
        (DxImad | DxUmad, &[a, b, c]) => {
            (module.is_zero(a) || module.is_zero(b)).then_some((c, "zero absorbs the other operand"))
        }
        _ => None,
    }
}
