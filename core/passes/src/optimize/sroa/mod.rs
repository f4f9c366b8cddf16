//! `sroa`.

mod copies;
mod values;

use dixel_ir::{Builder, Diagnostic, InstId, Module, Value};

use crate::shared::pieces::Plan;
use crate::shared::ssa::{is_promotable, local_type, promote, source_name};
use crate::{Context, declare_pass};

declare_pass! {
    /// Splits each local struct and array into its parts, and turns the parts into values as `mem2reg` does.
    ///
    /// Copies, and loads and stores of whole aggregates, become one access for each part. An array with a variable
    /// index has to stay in memory. It is turned inside out, to one array for each field and lane, as DXIL's arrays
    /// hold only numbers. Parts that nothing touches disappear. With the parameter `quiet` it makes no remarks on
    /// what stays in memory, for pipelines in which a later run has the last word.
    ///
    /// Before:
    /// ```llvm
    /// define float @weight(i32 %count, float %x) {
    ///   %item = alloca { i32, float }
    ///   store i32 %count, ptr %item
    ///   %field = getelementptr { i32, float }, ptr %item, i32 0, i32 1
    ///   store float %x, ptr %field
    ///   %whole = load { i32, float }, ptr %item
    ///   %weight = extractvalue { i32, float } %whole, 1
    ///   ret float %weight
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// define float @weight(i32 %count, float %x) {
    ///   ret float %x
    /// ```
    pub static PASS = ("sroa", "Scalar Replacement of Aggregates", run).taking(&["quiet"]);
}

/// How many variables deep an address may be kept in a variable.
const ROUNDS: usize = 8;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    for function in module.definitions() {
        for _ in 0..ROUNDS {
            let is_local = |&inst: &InstId| local_type(module, inst).is_some();
            let allocas: Vec<InstId> = module.function_insts(function).filter(is_local).collect();
            if !allocas.is_empty() {
                copies::simplify(module, context, function);
            }
            values::split(module, context, function)?;
            let mut promotable = Vec::new();
            for alloca in allocas {
                if !module.is_erased(alloca) {
                    promotable.extend(split(module, context, alloca));
                }
            }
            promotable.retain(|&piece| is_promotable(module, piece));
            let holds_address =
                |&piece: &InstId| local_type(module, piece).is_some_and(|ty| module.types.is_pointer(ty));
            let frees_more = promotable.iter().any(holds_address);
            promote(module, context, function, &promotable);
            if !frees_more {
                break;
            }
        }
    }
    if context.has_parameter("quiet") {
        context.remarks.clear();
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
