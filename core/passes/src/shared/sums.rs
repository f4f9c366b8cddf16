//! The `i32` arithmetic that adds up an address's scaled indices.

use dixel_ir::analysis::address::Term;
use dixel_ir::{BinOp, Builder, TypeId, Value};

/// `index * stride`, with the multiplication even if the stride is 1, as LLVM's passes write it.
pub(crate) fn product(builder: &mut Builder, term: Term) -> Value {
    let index = builder.resize(term.index, TypeId::I32, true);
    builder.binary_int(BinOp::Mul, index, term.stride)
}

/// `index * stride + ...` without idle steps, or `None` without terms.
pub(crate) fn sum_of(builder: &mut Builder, terms: &[Term]) -> Option<Value> {
    terms.iter().fold(None, |sum, &term| {
        let scaled =
            if term.stride == 1 { builder.resize(term.index, TypeId::I32, true) } else { product(builder, term) };
        Some(add(builder, sum, scaled))
    })
}

/// The terms and the constant.
pub(crate) fn add_up(builder: &mut Builder, terms: &[Term], constant: i64) -> Value {
    let sum = sum_of(builder, terms);
    add_constant(builder, sum, constant)
}

pub(crate) fn add(builder: &mut Builder, left: Option<Value>, right: Value) -> Value {
    match left {
        Some(left) if builder.is_zero(right) => left,
        Some(left) => builder.binary(BinOp::Add, left, right),
        None => right,
    }
}

pub(crate) fn add_constant(builder: &mut Builder, left: Option<Value>, right: i64) -> Value {
    let right = builder.const_int(TypeId::I32, right);
    add(builder, left, right)
}
