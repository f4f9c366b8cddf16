//! Counting, reversing and shifting bits, at any width.

use dixel_ir::Intrinsic::{self, *};
use dixel_ir::TypeId;

use super::Overload;
use crate::shared::emit::{Rule, Site, Val};

pub fn rule(overload: Overload) -> Option<Rule> {
    Some(Rule::Value(match overload.intrinsic {
        Fshl | Fshr => funnel_shift,
        Bswap => byte_swap,
        Ctlz => |site| leading_zeros(site.arg(0)).unsigned(site.arg(0).width()),
        Cttz => |site| trailing_zeros(site.arg(0)).unsigned(site.arg(0).width()),
        Ctpop if overload.has_odd_width() => |site| ones(site.arg(0)).unsigned(site.arg(0).width()),
        Bitreverse if overload.has_odd_width() => |site| reverse(site.arg(0)),
        _ => return None,
    }))
}

/// The value extended to 32 or 64 bits.
fn as_word(x: Val) -> Val {
    x.unsigned(x.width().next_multiple_of(32))
}

/// The low 64 bits and the rest, if there are more.
fn halves(x: Val) -> Option<(Val, Val)> {
    (x.width() > 64).then(|| (x.unsigned(64), (x >> 64).unsigned(x.width() - 64)))
}

fn first_bit(word: Val, search: Intrinsic) -> Val {
    word.pen.intrinsic(search, word.shaped(TypeId::I32), &[word])
}

/// The count, as an `i32`.
fn leading_zeros(x: Val) -> Val {
    if let Some((low, high)) = halves(x) {
        return leading_zeros(high).or_if(high.equals(0), leading_zeros(low) + high.width());
    }
    let word = as_word(x);
    let count = first_bit(word, DxFirstbituhigh);
    let padding = word.width() - x.width();
    if padding == 0 { count } else { count - padding }.or_if(word.equals(0), x.width())
}

/// The count, as an `i32`.
fn trailing_zeros(x: Val) -> Val {
    if let Some((low, high)) = halves(x) {
        return trailing_zeros(low).or_if(low.equals(0), trailing_zeros(high) + 64);
    }
    let word = as_word(x);
    first_bit(word, DxFirstbitlow).or_if(word.equals(0), x.width())
}

/// The count, as an `i32`.
fn ones(x: Val) -> Val {
    match halves(x) {
        Some((low, high)) => ones(low) + ones(high),
        None => as_word(x).apply(Ctpop, &[]).unsigned(32),
    }
}

fn reverse(x: Val) -> Val {
    let width = x.width();
    if let Some((low, high)) = halves(x) {
        return reverse(low).unsigned(width) << high.width() | reverse(high).unsigned(width);
    }
    let word = as_word(x);
    (word.apply(Bitreverse, &[]) >> (word.width() - width)).unsigned(width)
}

fn byte_swap<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    let last = x.width().saturating_sub(8);
    let moved = (0..=last).step_by(8).map(|from| {
        let to = last - from;
        let shifted = if to > from { x << (to - from) } else { x >> (from - to) };
        if from == 0 || to == 0 { shifted } else { shifted & 0xffu128 << to }
    });
    moved.reduce(|swapped, byte| swapped | byte).unwrap_or(x)
}

/// The far operand moves in two steps, as a shift by the whole width would be poison.
fn funnel_shift<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [high, low, amount] = site.args();
    let width = high.width();
    if width == 1 {
        return if site.called == Fshl { high } else { low };
    }
    let amount = if width.is_power_of_two() { amount & (width - 1) } else { amount % width };
    let rest = amount.constant(width - 1) - amount;
    if site.called == Fshl { high << amount | low >> 1 >> rest } else { high << 1 << rest | low >> amount }
}
