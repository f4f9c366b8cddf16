//! `dixel-fold-constants`.

mod choices;

use dixel_dxil::resource::creates_handle;
use dixel_dxil::{Target, Version};
use dixel_ir::{Diagnostic, FuncId, InstId, Intrinsic, Module, Op, Value};
use rustc_hash::FxHashMap;

use crate::shared::call_graph::callees_first;
use crate::shared::cycles::endless_edges;
use crate::shared::globals::{demote, variables_in_sight};
use crate::shared::idle_calls::drop_idle_calls;
use crate::shared::inlining::inline_into;
use crate::shared::offsets::{has_variable_offset, variable_offsets};
use crate::shared::propagation::propagate;
use crate::shared::scalars::replace_locals;
use crate::shared::simplify::simplify_function;
use crate::shared::symbols::{is_discardable, is_entry_point, is_reserved_name, is_whole_shader};
use crate::shared::unrolling::{MOST_STEPS, Wanted, unroll_loops};
use crate::{Context, declare_pass};

declare_pass! {
    /// Folds the constants of a function that would otherwise be refused. Without one, it changes nothing.
    ///
    /// DXIL needs constants for a texel offset before shader model 6.7, for a resource's registers and for the size
    /// of a local array. It needs a way out of each loop, and a body for each function that a shader calls.
    /// Unoptimized code passes such constants through locals, statics, calls and phis, and keeps the branches that are
    /// never taken. A function like that gets the work of `inline`, `globalopt`, `sroa` and `sccp`, and a loop that
    /// counts out offsets is unrolled. Where an offset is one of a few constants, the texture is read with each, and
    /// one result is kept.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @last(i32 %x) {
    ///   %length = alloca i32
    ///   store i32 4, ptr %length
    ///   %count = load i32, ptr %length
    ///   %list = alloca i32, i32 %count
    ///   %item = getelementptr i32, ptr %list, i32 %x
    ///   %value = load i32, ptr %item
    ///   ret i32 %value
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %list = alloca i32, i32 4
    /// ```
    pub static PASS = ("dixel-fold-constants", "Dixel Fold Constants", run).sparing_lowered_libraries();
}

/// How often a constant may go from memory to an index and back.
const ROUNDS: usize = 4;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let has_free_offsets = Target::parse(&module.triple).unwrap_or_default().shader_model >= Version::new(6, 7);
    let lacks_constants = |module: &Module, function| {
        let mut insts = module.function_insts(function);
        insts.any(|inst| match module[inst].op {
            Op::Alloca { .. } => !module.operand(inst, 0).is_constant(),
            Op::Call(_) => lacks_constant(module, inst) || !has_free_offsets && has_variable_offset(module, inst),
            _ => false,
        })
    };
    let (lacking, mut others): (Vec<FuncId>, Vec<FuncId>) =
        module.definitions().into_iter().partition(|&function| lacks_constants(module, function));
    let is_shader = is_whole_shader(module);
    others.retain(|&function| {
        module.blocks(function).nth(1).is_some()
            && (!endless_edges(module, function).0.is_empty() || is_shader && calls_undefined(module, function))
    });
    if !lacking.is_empty() {
        bring_together(module, context, &lacking)?;
    }
    let (mut functions, mut fuel) = ([lacking, others].concat(), MOST_STEPS);
    functions.retain(|&function| !module.is_erased(function));
    for round in 0..ROUNDS {
        for &function in &functions {
            if round > 0 && !has_free_offsets {
                unroll_loops(module, context, function, Wanted::ForOffsets, &mut fuel)?;
            }
            replace_locals(module, context, function)?;
        }
        propagate(module, context, functions.iter().copied());
        functions.iter().for_each(|&function| simplify_function(module, context, function));
        functions.retain(|&function| lacks_constants(module, function));
    }
    for function in functions.into_iter().filter(|_| !has_free_offsets) {
        for call in Vec::from_iter(module.function_insts(function)) {
            let place = variable_offsets(module, call).next().filter(|_| module.called_intrinsic(call).is_some());
            if let Some(place) = place {
                module.check_growth(0).map_err(|error| error.at(module.span_of(call)))?;
                choices::read_with_each(module, call, place);
            }
        }
    }
    context.remarks.clear();
    Ok(())
}

/// Brings into `functions` what they call, and the statics that only they use.
fn bring_together(module: &mut Module, context: &mut Context, functions: &[FuncId]) -> Result<(), Diagnostic> {
    let order = callees_first(module)?;
    // The sizes only guard the limit on growth, which each call is checked against in turn.
    let sizes: FxHashMap<FuncId, u64> =
        order.iter().map(|&it| (it, module.function_insts(it).count() as u64)).collect();
    for &function in functions.iter().filter(|function| sizes.contains_key(function)) {
        inline_into(module, context, function, &sizes)?;
    }
    for function in order.into_iter().rev() {
        let may_go = is_discardable(module[function].symbol.linkage) && !is_entry_point(module, function);
        if may_go && !module.is_referenced(function) && !module.is_wrapped(function.into()) {
            module.erase_function(function);
        }
    }
    drop_idle_calls(module, |_, _| true);
    variables_in_sight(module).into_iter().for_each(|global| _ = demote(module, context, global));
    Ok(())
}

/// Whether any call lacks a callee with a body, or takes a handle that stands for no resource.
fn calls_undefined(module: &Module, function: FuncId) -> bool {
    let lacks_body = |callee: FuncId| {
        module.intrinsic(callee).is_none() && module.is_declaration(callee) && !is_reserved_name(module.name(callee))
    };
    let is_unbound =
        |value: Value| module.is_undefined(value) && module.types.as_target(module.type_of(value)).is_some();
    let mut calls = module.function_insts(function).filter(|&inst| matches!(module[inst].op, Op::Call(_)));
    calls.any(|call| module.callee(call).is_none_or(lacks_body) || module.operands(call).any(is_unbound))
}

/// Whether an argument that must be constant in every shader model is not.
fn lacks_constant(module: &Module, inst: InstId) -> bool {
    // `dixel-resolve-handles` sees through the locals that unoptimized constructors keep their parameters in.
    let is_computed =
        |place| module.operand(inst, place).as_inst().is_some_and(|made| !matches!(module[made].op, Op::Load { .. }));
    match module.called_intrinsic(inst) {
        Some(Intrinsic::DxResourceHandleFromHeap) => false,
        Some(intrinsic) if creates_handle(intrinsic) => (0..3).any(is_computed),
        Some(Intrinsic::DxResourceUpdatecounter | Intrinsic::DxResourceAtomicBinop) => {
            module.operand(inst, 1).as_inst().is_some()
        }
        _ => false,
    }
}
