//! Replaces loops with a copy of their body for each iteration.

mod copy;
mod tails;
mod trips;

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::analysis::loops::{Loop, Loops, Nest};
use dixel_ir::{Diagnostic, FuncId, InstId, Module, Span};

use self::trips::{Trips, Unknown};
use crate::Context;
use crate::shared::behaviour::cost;
use crate::shared::hints::{LoopHint, loop_hint};
use crate::shared::offsets::has_variable_offset;
use crate::shared::simplify::simplify_function;
use crate::shared::ssa::{promote, source_name};

/// How deeply unrolled loops nest, or hand their results on as the bounds of others.
const ROUNDS: usize = 32;
/// Iterations of an `[unroll]` loop. DXC stops at 1,024 where it has no formula for their number.
const MOST_TRIPS: u64 = 1 << 16;
/// Iterations of any other loop, and the instructions past which counting them stops.
const MOST_FREE_TRIPS: u64 = 64;
const MOST_FREE_COST: u64 = 400;
/// How many more instructions it is worth to get constant indices into local arrays.
const MOST_SAVED: u64 = 160;
/// Instructions looked at in counting the iterations of all loops.
pub(crate) const MOST_STEPS: u64 = 1 << 23;

/// Which loops are unrolled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    /// Those that give a texture its offsets, whatever they are marked.
    ForOffsets,
    /// Those too that are marked `[unroll]`, and none marked `[loop]`.
    Forced,
    /// Those too that are better unrolled.
    Worthwhile,
}

/// Returns the error for an `[unroll]` that could not be honoured.
pub(crate) fn unroll_loops(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    wanted: Wanted,
    fuel: &mut u64,
) -> Result<Option<Diagnostic>, Diagnostic> {
    erase_unreachable_blocks(module, function);
    let remarks = context.remarks.len();
    for round in (0..ROUNDS).rev() {
        context.remarks.truncate(remarks);
        let (has_unrolled, failure) = unroll_once(module, context, function, wanted, round == 0, fuel)?;
        if !has_unrolled {
            return Ok(failure);
        }
    }
    Ok(None)
}

/// Unrolls loops that are not inside each other. Returns whether there were any, and an `[unroll]` that failed.
fn unroll_once(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    wanted: Wanted,
    is_too_deep: bool,
    fuel: &mut u64,
) -> Result<(bool, Option<Diagnostic>), Diagnostic> {
    let loops = Loops::new(module, &module.dominators(function));
    let has_offsets =
        !loops.all.is_empty() && module.function_insts(function).any(|inst| has_variable_offset(module, inst));
    let (mut is_unrolled, mut failure, mut variables) = (vec![false; loops.all.len()], None, Vec::new());
    // The outer loop goes first, as its counter may be the bound of an inner one.
    for (index, nest) in loops.all.iter().enumerate().rev() {
        is_unrolled[index] = nest.parent.is_some_and(|parent| is_unrolled[parent]);
        if is_unrolled[index] {
            continue;
        }
        let (hint, span) = hint_of(module, nest);
        let hint = hint.filter(|_| wanted != Wanted::ForOffsets);
        let is_forced = matches!(hint, Some(LoopHint::Unroll | LoopHint::UnrollUpTo(_)));
        let objection = objection(nest, hint, wanted != Wanted::Worthwhile);
        let decision = match objection {
            _ if is_too_deep => Err(format!("loops are unrolled at most {ROUNDS} deep")),
            Some(reason) if hint.is_some() || !has_offsets => Err(reason.into()),
            _ => gather(module, &loops, index, fuel)
                .and_then(|the_loop| Ok((decide(module, &the_loop, is_forced, objection, fuel)?, the_loop))),
        };
        match decision {
            Ok((trips, ref the_loop)) => {
                module.check_growth(trips.copies).map_err(|error| error.at(span))?;
                let rule = if is_forced { "the loop is marked [unroll]" } else { "a short loop is unrolled" };
                insts_of(module, the_loop).for_each(|inst| context.fired(rule, inst, None));
                variables.extend(copy::unroll(module, the_loop, trips.count));
                is_unrolled[index] = true;
            }
            Err(reason) if is_forced => {
                context.remark(span, || format!("not unrolled: {reason}"));
                let error = Diagnostic::error(format!("could not unroll this loop: {reason}")).at(span);
                failure.get_or_insert(
                    error.with_help("give the most iterations with [unroll(n)], or remove the attribute"),
                );
            }
            Err(reason) if wanted == Wanted::Worthwhile => context.remark(span, || format!("not unrolled: {reason}")),
            Err(_) => {}
        }
    }
    let has_unrolled = is_unrolled.contains(&true);
    if has_unrolled {
        erase_unreachable_blocks(module, function);
        promote(module, context, function, &variables);
        simplify_function(module, context, function);
    }
    Ok((has_unrolled, failure))
}

fn insts_of<'a>(module: &'a Module, the_loop: &'a Loop) -> impl Iterator<Item = InstId> + 'a {
    the_loop.blocks.iter().flat_map(|&block| module.block_insts(block))
}

fn hint_of(module: &Module, nest: &Nest) -> (Option<LoopHint>, Span) {
    let branches = || nest.latches.iter().filter_map(|&latch| module.terminator(latch));
    let hinted = branches().find_map(|branch| Some((branch, loop_hint(module, branch)?)));
    let branch: Option<InstId> = hinted.map(|(branch, _)| branch).or(branches().next());
    (hinted.map(|(_, hint)| hint), branch.map_or(Span::NONE, |branch| module.span_of(branch)))
}

/// Why the loop should stay, from what is known without reading it. Only a hint counts for more than a texture's need.
fn objection(nest: &Nest, hint: Option<LoopHint>, only_when_forced: bool) -> Option<&'static str> {
    match hint {
        Some(LoopHint::Keep) => Some("it is marked [loop]"),
        None if only_when_forced => Some("it is not marked [unroll]"),
        None if !nest.is_innermost() => Some("it holds another loop"),
        _ => None,
    }
}

/// An inner loop is read again for each loop around it, so that takes fuel.
fn gather(module: &Module, loops: &Loops, index: usize, fuel: &mut u64) -> Result<Loop, String> {
    if *fuel == 0 {
        return Err(too_slow());
    }
    let the_loop = tails::with_tails(module, loops, index);
    if !loops.all[index].is_innermost() {
        *fuel = fuel.saturating_sub(insts_of(module, &the_loop).count() as u64);
    }
    Ok(the_loop)
}

fn too_slow() -> String {
    format!("counting iterations is over the limit of {MOST_STEPS} steps")
}

fn decide(
    module: &mut Module,
    the_loop: &Loop,
    is_forced: bool,
    objection: Option<&str>,
    fuel: &mut u64,
) -> Result<Trips, String> {
    let mut count = |module: &mut Module, most_trips, most_cost| {
        trips::count(module, the_loop, most_trips, most_cost, fuel).map_err(|unknown| match unknown {
            Unknown::DependsOn(value) if module.has_name(value) => {
                format!("the trip count depends on `{}`", source_name(module, value))
            }
            Unknown::DependsOn(_) | Unknown::Unbounded => "the trip count is not a constant".to_owned(),
            Unknown::TooManyTrips => format!("it runs over {most_trips} times"),
            Unknown::TooSlow => too_slow(),
            Unknown::TooLong => format!("it would grow past {most_cost} instructions"),
        })
    };
    let most_instructions = dixel_ir::limits::INSTRUCTIONS as u64;
    if is_forced {
        return count(module, MOST_TRIPS, most_instructions);
    } else if insts_of(module, the_loop).any(|inst| has_variable_offset(module, inst)) {
        return count(module, MOST_FREE_TRIPS, most_instructions);
    } else if let Some(reason) = objection {
        return Err(reason.into());
    }
    let whole: u64 = insts_of(module, the_loop).map(|inst| cost(module, inst)).sum();
    let trips = count(module, MOST_FREE_TRIPS, MOST_FREE_COST.max(whole))?;
    let rolled = trips.rolled;
    if trips.cost <= rolled + rolled / 4 + 2 + trips.saved.min(MOST_SAVED) {
        Ok(trips)
    } else {
        Err(format!("it would grow from {rolled} to {} instructions", trips.cost))
    }
}
