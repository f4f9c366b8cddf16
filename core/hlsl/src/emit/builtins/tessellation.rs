//! The helpers that turn raw tessellation factors into those that the tessellator will use.

use dixel_ir::Intrinsic::*;
use dixel_ir::formula::Val;
use dixel_ir::{CastOp, TypeId};

use super::Site;
use super::site::pick;

/// Below this, an inside factor with odd partitioning leaves no ring of triangles.
const LEAST_RING: f64 = 3.0;
const NO_HULL: &str = "this helper belongs in the patch constant function of a hull shader";

fn clamp<'m>(x: Val<'m>, low: f64, high: f64) -> Val<'m> {
    x.apply(DxNclamp, &[x.constant(low), x.constant(high)])
}

fn limit<'m>(factors: Val<'m>, partitioning: &str) -> Val<'m> {
    match partitioning {
        "fractional_even" => clamp(factors, 2.0, 64.0),
        "fractional_odd" => clamp(factors, 1.0, 63.0),
        _ => clamp(factors, 1.0, 64.0),
    }
}

fn round<'m>(factors: Val<'m>, partitioning: &str) -> Val<'m> {
    const FRACTION: u32 = 0x007f_ffff;
    match partitioning {
        "integer" => factors.apply(Ceil, &[]),
        // Any bit of the fraction carries into the exponent.
        "pow2" => ((factors.bits() + FRACTION) & !FRACTION).cast(CastOp::BitCast, TypeId::FLOAT),
        _ => factors,
    }
}

pub fn isoline<'m>(site: &'m Site<'m>) -> Val<'m> {
    let Some(partitioning) = site.partitioning else { return site.fail(NO_HULL) };
    site.write(site.args::<2>().map(|factor| round(limit(factor, partitioning), partitioning)))
}

/// One factor for each lane of the scale, from its share of the edges, by the function that `name` ends in.
fn summarize<'m>(site: &'m Site<'m>, edges: Val<'m>, name: &str) -> Val<'m> {
    let groups = site.arg(1).lane_count().unwrap_or(1);
    let size = edges.lane_count().unwrap_or(1) / groups;
    site.gather((0..groups).map(|group| {
        let share = pick(edges, group * size..(group + 1) * size);
        match &name[name.len() - 3..] {
            "Max" => share.reduce(&|a, b| a.apply(Maxnum, &[b])),
            "Min" => share.reduce(&|a, b| a.apply(Minnum, &[b])),
            _ => share.reduce(&|a, b| a + b) * (1.0 / f64::from(size)),
        }
    }))
}

pub fn patch<'m>(site: &'m Site<'m>) -> Val<'m> {
    let Some(partitioning) = site.partitioning else { return site.fail(NO_HULL) };
    let [raw, scale] = site.args();
    let edges = raw.apply(Maxnum, &[raw.constant(1.0)]);
    let mut inside = limit(summarize(site, edges, site.name) * clamp(scale, 0.0, 1.0), partitioning);
    if partitioning == "fractional_odd" {
        // Scaling must not take away a ring that the edges call for.
        let keep_ring = |inside: Val<'m>, wanted: Val<'m>| {
            inside.or_if(inside.less(LEAST_RING), wanted.apply(Minnum, &[wanted.constant(LEAST_RING)]))
        };
        let unscaled = summarize(site, edges, if site.name.ends_with("Max") { "Max" } else { "Avg" });
        inside = keep_ring(inside, limit(unscaled, partitioning));
        if inside.lane_count().is_some() {
            inside = keep_ring(inside, inside.reduce(&|a, b| a.apply(Maxnum, &[b])).splat_like(inside));
        }
    }
    if raw.lane_count() == Some(4) && inside.lane_count().is_none() {
        inside = pick(inside, [0, 0]);
    }
    site.write([round(limit(raw, partitioning), partitioning), round(inside, partitioning), inside])
}
