//! Takes local aggregates apart, in memory and as values, and turns the parts into values.

mod copies;
mod values;

use dixel_ir::{Builder, Diagnostic, FuncId, InstId, Module, Value};

pub(crate) use self::values::{split as split_values, split_pointer_holders};
use crate::Context;
use crate::shared::pieces::Plan;
use crate::shared::ssa::{is_promotable, local_type, promote, source_name};

/// How many variables deep an address may be kept in a variable.
const ROUNDS: usize = 8;

pub(crate) fn replace_locals(module: &mut Module, context: &mut Context, function: FuncId) -> Result<(), Diagnostic> {
    for _ in 0..ROUNDS {
        let is_local = |&inst: &InstId| local_type(module, inst).is_some();
        let allocas: Vec<InstId> = module.function_insts(function).filter(is_local).collect();
        if !allocas.is_empty() {
            copies::simplify(module, context, function);
        }
        values::split(module, context, function, &|_, _| true)?;
        let mut promotable = Vec::new();
        for alloca in allocas {
            if !module.is_erased(alloca) {
                promotable.extend(split(module, context, alloca));
            }
        }
        promotable.retain(|&piece| is_promotable(module, piece));
        let holds_address = |&piece: &InstId| local_type(module, piece).is_some_and(|ty| module.types.is_pointer(ty));
        let frees_more = promotable.iter().any(holds_address);
        promote(module, context, function, &promotable);
        if !frees_more {
            break;
        }
    }
    Ok(())
}

/// The allocas that stand for this one afterwards.
fn split(module: &mut Module, context: &mut Context, alloca: InstId) -> Vec<InstId> {
    let Some(ty) = local_type(module, alloca) else { return Vec::new() };
    if !module.types.is_aggregate(ty) && is_promotable(module, alloca) {
        return vec![alloca];
    }
    let plan = match Plan::new(module, alloca.into(), ty) {
        Ok(plan) => plan,
        Err(user) => {
            let reason = if user.is_some() { "its address is needed here" } else { "it is accessed as another type" };
            let message = || format!("'{}' stays in memory: {reason}", source_name(module, alloca));
            context.remark(module.span_of(user.unwrap_or(alloca)), message);
            return vec![alloca];
        }
    };
    if let Some(access) = plan.indexed {
        let message = || format!("'{}' stays in memory: the index is not a constant", source_name(module, alloca));
        context.remark(module.span_of(access), message);
    }
    if plan.changes_nothing(module, ty) {
        return vec![alloca];
    }
    let mut pieces = Vec::new();
    for piece in &plan.pieces {
        let ty = piece.ty(module);
        let builder = &mut Builder::before(module, alloca);
        if builder.has_name(alloca) {
            builder.named_after(alloca, &piece.suffix());
        }
        pieces.push(builder.alloca(ty, None));
    }
    let variables: Vec<Value> = pieces.iter().map(|&piece| piece.into()).collect();
    for (access, result) in plan.apply(module, &variables) {
        context.fired("the access goes to one part of the variable", access, result);
    }
    context.erase(module, "a variable is split into its parts", alloca);
    pieces
}
