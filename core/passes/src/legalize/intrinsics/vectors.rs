//! Intrinsics that combine or move lanes: reductions, dot products and matrices, which are stored by column.

use dixel_ir::Intrinsic::{self, *};
use dixel_ir::{TypeId, Value};
use smallvec::smallvec;

use super::Overload;
use super::floats::magnitude;
use crate::shared::emit::{Fields, Rule, Site, Val};

pub fn rule(overload: Overload) -> Option<Rule> {
    let has_dot_operation = matches!(overload.lanes, Some(2..=4)) && overload.scalar != TypeId::DOUBLE;
    Some(Rule::Value(match overload.intrinsic {
        VectorDeinterleave2 => return Some(Rule::Fields(deinterleave)),
        MatrixColumnMajorStore => return Some(Rule::Effect(store_matrix)),
        VectorReduceAnd => |site| site.arg(0).reduce(&|a, b| a & b),
        VectorReduceOr => |site| site.arg(0).reduce(&|a, b| a | b),
        VectorReduceXor => |site| site.arg(0).reduce(&|a, b| a ^ b),
        VectorReduceMul => |site| site.arg(0).reduce(&|a, b| a * b),
        VectorReduceFmul => |site| site.arg(1).lanes().fold(site.arg(0), |product, lane| product * lane),
        VectorReduceSmax => |site| reduce_with(site, Smax),
        VectorReduceSmin => |site| reduce_with(site, Smin),
        VectorReduceUmax => |site| reduce_with(site, Umax),
        VectorReduceUmin => |site| reduce_with(site, Umin),
        VectorReduceFmax => |site| reduce_with(site, Maxnum),
        VectorReduceFmin => |site| reduce_with(site, Minnum),
        VectorReduceFmaximum => |site| reduce_with(site, Maximum),
        VectorReduceFminimum => |site| reduce_with(site, Minimum),
        VectorReverse => |site| site.arg(0).shuffle((0..lane_count(site.arg(0))).rev()),
        VectorInterleave2 => interleave,
        DxFdot if !has_dot_operation => |site| dot(site.arg(0), site.arg(1)),
        DxSdot | DxUdot if overload.has_odd_width() => |site| dot(site.arg(0), site.arg(1)),
        DxNormalize if !has_dot_operation => normalize,
        MatrixTranspose => transpose,
        MatrixMultiply => multiply,
        MatrixColumnMajorLoad => load_matrix,
        _ => return None,
    }))
}

fn lane_count(vector: Val) -> u32 {
    vector.lane_count().unwrap_or(1)
}

fn reduce_with<'m>(site: &'m Site<'m>, combine: Intrinsic) -> Val<'m> {
    site.keep_fast_math();
    site.arg(0).reduce(&|a, b| a.apply(combine, &[b]))
}

fn dot<'m>(a: Val<'m>, b: Val<'m>) -> Val<'m> {
    a.pen.keep_fast_math();
    (a * b).reduce(&|sum, product| sum + product)
}

fn normalize<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    if x.lane_count().is_some() { x * dot(x, x).apply(DxRsqrt, &[]).splat_like(x) } else { x / magnitude(x) }
}

fn interleave<'m>(site: &'m Site<'m>) -> Val<'m> {
    let lanes = lane_count(site.arg(0));
    site.arg(0).shuffle_with(site.arg(1), (0..lanes).flat_map(|lane| [lane, lanes + lane]))
}

fn deinterleave<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let every_other = |first| site.arg(0).shuffle((first..lane_count(site.arg(0))).step_by(2));
    smallvec![every_other(0), every_other(1)]
}

/// The count of rows that is argument number `index`, kept within the matrix so that no loop runs past it.
fn row_count(site: &Site, index: usize, matrix: Val) -> u32 {
    site.immediate(index).clamp(1, lane_count(matrix))
}

fn transpose<'m>(site: &'m Site<'m>) -> Val<'m> {
    let matrix = site.arg(0);
    let rows = row_count(site, 1, matrix);
    let columns = lane_count(matrix) / rows;
    matrix.shuffle((0..lane_count(matrix)).map(|lane| lane % columns * rows + lane / columns))
}

fn multiply<'m>(site: &'m Site<'m>) -> Val<'m> {
    site.keep_fast_math();
    let (result, rows) = (site.poison(site.result_type()), row_count(site, 2, site.arg(0)));
    let [left, right] = site.args().map(|matrix| matrix.lanes().collect::<Vec<_>>());
    let inner = left.len() / rows as usize;
    let entries = right.chunks(inner).flat_map(|column| (0..rows as usize).map(move |row| (row, column)));
    let sums = entries.take(lane_count(result) as usize).filter_map(|(row, column)| {
        let factors = left.iter().skip(row).step_by(rows as usize).zip(column);
        factors.map(|(&a, &b)| a * b).reduce(|sum, product| sum + product)
    });
    site.vector(result.ty(), sums)
}

/// The address of each entry, given the arguments from the pointer on: stride, volatility and rows.
fn entry_addresses<'m>(site: &'m Site<'m>, matrix: Val<'m>, pointer_index: usize) -> impl Iterator<Item = Value> {
    let (pointer, stride) = (site.arg(pointer_index).value, site.arg(pointer_index + 1).unsigned(32));
    let (rows, element) = (row_count(site, pointer_index + 3, matrix), matrix.scalar_type());
    (0..lane_count(matrix)).map(move |lane| {
        let index = stride * (lane / rows) + lane % rows;
        site.builder().gep(element, pointer, &[index.value])
    })
}

fn load_matrix<'m>(site: &'m Site<'m>) -> Val<'m> {
    let shape = site.poison(site.result_type());
    let element = shape.scalar_type();
    let entries = entry_addresses(site, shape, 0).map(|address| site.val(site.builder().load(element, address, None)));
    site.vector(shape.ty(), entries)
}

fn store_matrix<'m>(site: &'m Site<'m>) {
    let matrix = site.arg(0);
    for (address, entry) in entry_addresses(site, matrix, 1).zip(matrix.lanes()) {
        site.builder().store(entry.value, address, None);
    }
}
