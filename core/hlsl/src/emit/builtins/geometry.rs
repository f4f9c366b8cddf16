//! Functions of whole vectors and matrices.

use dixel_ir::Intrinsic::*;
use dixel_ir::formula::Val;

use super::site::{Vals, pick};
use super::{Site, math};
use crate::types::Shape;

pub fn dot<'m>(site: &'m Site<'m>, a: Val<'m>, b: Val<'m>) -> Val<'m> {
    match a.lane_count() {
        Some(_) => site.intrinsic(site.choose(DxFdot, DxSdot, DxUdot), a.scalar_type(), &[a, b]),
        None => a * b,
    }
}

pub fn length(x: Val) -> Val {
    match x.lane_count() {
        Some(_) => x.pen.intrinsic(DxFdot, x.scalar_type(), &[x, x]).apply(Sqrt, &[]),
        None => x.apply(Fabs, &[]),
    }
}

pub fn normalize<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    if x.lane_count().is_some() { site.call(DxNormalize) } else { x * (x * x).apply(DxRsqrt, &[]) }
}

pub fn reflect<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [incident, normal] = site.args();
    incident - (dot(site, incident, normal) * 2.0).splat_like(normal) * normal
}

pub fn refract<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [incident, normal, ratio] = site.args();
    let (one, cosine) = (ratio.constant(1.0), dot(site, incident, normal));
    let squared = one - (one - cosine * cosine) * (ratio * ratio);
    let inward = ratio * cosine + squared.apply(Sqrt, &[]);
    let refracted = incident * ratio.splat_like(incident) - inward.splat_like(normal) * normal;
    refracted.constant(0).or_if(squared.at_least(0), refracted)
}

pub fn face_forward<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [normal, incident, surface] = site.args();
    (-normal).or_if(dot(site, incident, surface).less(0), normal)
}

pub fn lighting<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [diffuse, highlight, shininess] = site.args();
    let (one, is_dark) = (diffuse.constant(1.0), diffuse.less(0));
    let specular = math::power(highlight, shininess).or_if(is_dark | highlight.less(0), 0);
    site.gather([one, diffuse.or_if(is_dark, 0), specular, one])
}

pub fn distance_vector<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    let product = a.lane(1) * b.lane(1);
    let one = if product.is_float() { product.constant(1.0) } else { product.constant(1) };
    site.gather([one, product, a.lane(2), b.lane(3)])
}

/// A product of which a side is a scalar.
pub fn scale<'m>(site: &'m Site<'m>) -> Val<'m> {
    let spread = |x: Val<'m>| if x.lane_count().is_some() { x } else { x.splat_like(site.nothing()) };
    spread(site.arg(0)) * spread(site.arg(1))
}

/// Rows and columns, with a vector as a row.
fn size(shape: Shape) -> (u32, u32) {
    match shape {
        Shape::Matrix(rows, columns, _) => (rows.into(), columns.into()),
        other => (1, other.lanes().into()),
    }
}

/// Each step adds one term to all entries of the result.
pub fn matrix_product<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    let (rows, terms) = size(site.shape(0));
    let columns = site.result_lanes() / rows;
    let factors = |term| {
        let entries = || 0..rows * columns;
        let left = pick(a, entries().map(|entry| entry / columns * terms + term));
        (left, pick(b, entries().map(|entry| term * columns + entry % columns)))
    };
    let (left, right) = factors(0);
    let multiply_add = site.choose(Fmuladd, DxImad, DxUmad);
    (1..terms).map(factors).fold(left * right, |sum, (left, right)| left.apply(multiply_add, &[right, sum]))
}

pub fn transpose<'m>(site: &'m Site<'m>) -> Val<'m> {
    let (rows, columns) = size(site.shape(0));
    pick(site.arg(0), (0..rows * columns).map(|entry| entry % rows * columns + entry / rows))
}

pub fn determinant<'m>(site: &'m Site<'m>) -> Val<'m> {
    let (side, _) = size(site.shape(0));
    let entries: Vals = site.arg(0).lanes().collect();
    // By the mask of its columns, the minor of the last rows. Each is expanded along its first row.
    let mut minors = [entries[0]; 16];
    for mask in 1usize..1 << side {
        let row = &entries[(side * (side - mask.count_ones())) as usize..];
        let mut terms = (0..side as usize).filter(|column| mask >> column & 1 == 1).map(|column| {
            let rest = mask & !(1 << column);
            if rest == 0 { row[column] } else { row[column] * minors[rest] }
        });
        let first = terms.next().unwrap_or(row[0]);
        minors[mask] =
            terms.enumerate().fold(first, |sum, (place, term)| if place % 2 == 0 { sum - term } else { sum + term });
    }
    minors[(1 << side) - 1]
}
