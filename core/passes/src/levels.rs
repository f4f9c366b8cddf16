//! The pipeline for HLSL at each level of optimization.

use std::ops::RangeInclusive;

use crate::optimize::*;
use crate::pipeline::{OPTIMIZER, Step, default_pipeline};
use crate::{Pass, backend, legalize};

/// A pass, its parameters, and the levels that it runs at.
type Row = (&'static Pass, &'static str, RangeInclusive<u8>);

/// From the front end's IR to one function in SSA form, with its loops unrolled and its dead code gone.
static ON_VECTORS: &[Row] = &[
    (&inline::PASS, "", 0..=3),
    (&globaldce::PASS, "", 0..=3),
    (&globalopt::PASS, "", 0..=3),
    (&legalize::precise::PASS, "", 0..=3),
    (&mem2reg::PASS, "", 0..=3),
    (&sroa::PASS, "quiet", 0..=3),
    (&legalize::intrinsics::PASS, "", 0..=3),
    (&backend::intrinsic_expansion::PASS, "hlsl", 0..=3),
    (&instsimplify::PASS, "", 0..=3),
    (&simplifycfg::PASS, "no-speculate-blocks", 0..=3),
    (&loop_unroll::PASS, "only-when-forced", 0..=1),
    (&loop_unroll::PASS, "", 2..=3),
    (&globalopt::PASS, "", 0..=3),
    (&sroa::PASS, "quiet", 0..=3),
    (&sccp::PASS, "", 0..=3),
    (&loop_unroll::PASS, "only-when-forced;strict", 0..=3),
    (&sroa::PASS, "quiet", 0..=3),
    (&legalize::attributes::PASS, "", 0..=3),
    (&early_cse::PASS, "", 0..=3),
    (&adce::PASS, "", 0..=3),
    (&simplifycfg::PASS, "no-speculate-blocks", 0..=3),
    (&legalize::unique_handles::PASS, "", 0..=3),
];

/// Once each lane is an instruction of its own, and before the resources that are left get their registers.
static ON_SCALARS: &[Row] = &[
    (&instsimplify::PASS, "", 0..=0),
    (&adce::PASS, "", 1..=3),
    (&gvn::PASS, "", 1..=3),
    (&instcombine::PASS, "", 1..=3),
    (&simplifycfg::PASS, "", 1..=3),
    (&dse::PASS, "overwritten", 1..=3),
    (&memcpyopt::PASS, "", 2..=3),
    (&globalopt::PASS, "", 0..=3),
    (&sroa::PASS, "", 1..=3),
    (&licm::PASS, "", 2..=3),
    (&gvn::PASS, "", 2..=3),
    (&reassociate::PASS, "", 3..=3),
    (&instcombine::PASS, "", 2..=3),
    (&early_cse::PASS, "", 3..=3),
    (&adce::PASS, "", 0..=3),
    (&simplifycfg::PASS, "", 1..=3),
    // A store that went with its block leaves behind the vector that was gathered for it, which DXIL cannot hold.
    (&dce::PASS, "", 1..=3),
    // Folding may have made an index a constant that lies outside its array.
    (&legalize::memory::PASS, "", 0..=3),
    (&globaldce::PASS, "", 0..=3),
];

/// Lowering repeats handles, addresses and extractions.
static ON_OPERATIONS: &[Row] = &[(&early_cse::PASS, "", 1..=3), (&narrow_loads::PASS, "", 1..=3)];

fn steps(rows: &[Row], level: u8) -> impl Iterator<Item = Step> {
    let at_level = rows.iter().filter(move |(_, _, levels)| levels.contains(&level.min(3)));
    at_level.map(|&(pass, parameters, _)| Step::new(pass, parameters))
}

/// The whole pipeline for the HLSL front end's IR. `level` is 0 for `-Od`, and 1 to 3 for `-O1` to `-O3`.
///
/// It is the default pipeline with the optimizer's passes between.
pub fn hlsl_pipeline(level: u8) -> Vec<Step> {
    let mut pipeline = Vec::new();
    for step in default_pipeline() {
        match step.pass.name {
            // HLSL has no `goto`, its constants are folded already, and what DXC refuses stays refused.
            "dixel-legalize-symbols" | "dixel-fold-constants" | "dixel-legalize-loops" | "dixel-clamp-indices" => {}
            "dixel-inline" => pipeline.extend(steps(ON_VECTORS, level)),
            "dxil-intrinsic-expansion" => pipeline.push(Step::new(step.pass, "hlsl")),
            "dixel-legalize-types" => pipeline.extend([step].into_iter().chain(steps(ON_SCALARS, level))),
            "dxil-op-lower" => {
                pipeline.extend([Step::new(step.pass, "hlsl")].into_iter().chain(steps(ON_OPERATIONS, level)))
            }
            "dixel-update-metadata" => pipeline.push(Step::new(step.pass, "drop-resources")),
            "dxil-prepare" => pipeline.push(Step::new(step.pass, "loop-hints")),
            _ => pipeline.push(step),
        }
    }
    pipeline
}

/// What `default<O0>` to `default<O3>` stand for: the optimizer without the backend.
pub(crate) fn optimizer_pipeline(level: u8) -> impl Iterator<Item = Step> {
    let is_optimizer = |step: &Step| {
        OPTIMIZER.iter().chain(&[&globaldce::PASS, &dse::PASS]).any(|pass| pass.name == step.pass.name)
            && !step.parameters.contains("strict")
    };
    steps(ON_VECTORS, level).chain(steps(ON_SCALARS, level)).filter(is_optimizer)
}
