//! `dixel-expand-intrinsics`: what an optimizer or a newer clang emits and LLVM's backend cannot lower.

mod bits;
mod buffers;
mod doubles;
mod floats;
mod helper_lanes;
mod integers;
mod shader;
mod unreachable;
mod vectors;

use dixel_dxil::{Stage, Target};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Diagnostic, Flags, FuncId, InstId, Intrinsic, Module, TypeId};

use crate::shared::emit::{Rule, extracted_field};
use crate::shared::idle_calls;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces the intrinsics for which LLVM's backend has no lowering, or a wrong one, by plain arithmetic and
    /// intrinsics that DXIL has. It also drops hints, and removes the paths that lead to `unreachable`.
    ///
    /// An optimizer turns ordinary HLSL into funnel shifts, overflow checks, byte swaps, reductions and the like, at
    /// whatever integer width suits it. DXIL has none of these, has its other operations only at 16, 32 and 64 bits,
    /// and has few for doubles. The results are exact, but for transcendental functions of doubles: those are
    /// computed as floats, with a warning.
    ///
    /// Afterwards each intrinsic that is left is one that `dxil-intrinsic-expansion` or `dxil-op-lower` has a rule for,
    /// or one that DXIL cannot express at all.
    ///
    /// Before:
    ///
    /// ```llvm
    /// define i32 @total(i32 %a, i32 %b) {
    ///   %sum = call i32 @llvm.uadd.sat.i32(i32 %a, i32 %b)
    ///   ret i32 %sum
    /// }
    /// ```
    ///
    /// After:
    ///
    /// ```llvm
    ///   %1 = add i32 %a, %b
    ///   %2 = icmp ult i32 %1, %a
    ///   %sum = select i1 %2, i32 -1, i32 %1
    ///   ret i32 %sum
    /// ```
    pub static PASS = ("dixel-expand-intrinsics", "Expand Generic Intrinsics", run);
}

/// What decides how the calls of one declaration are expanded.
#[derive(Clone, Copy)]
struct Overload {
    intrinsic: Intrinsic,
    /// The type of the first argument, or of its lanes.
    scalar: TypeId,
    /// Its width, or 0 if it is no number.
    width: u32,
    lanes: Option<u32>,
    target: Target,
}

impl Overload {
    fn of(module: &Module, function: FuncId, target: Target) -> Option<Self> {
        let first = module.args(function).next().map_or(TypeId::VOID, |arg| module.type_of(arg));
        let scalar = module.types.scalar(first);
        let width = module.types.scalar_bits(scalar).unwrap_or(0);
        Some(Self { intrinsic: module.intrinsic(function)?, scalar, width, lanes: module.types.lanes(first), target })
    }

    /// Whether the first argument is of integers at which DXIL has no operations.
    fn has_odd_width(self) -> bool {
        !matches!(self.width, 0 | 16 | 32 | 64)
    }

    fn rule(self, module: &Module, function: FuncId) -> Option<Rule> {
        if matches!(self.intrinsic, Intrinsic::Trap | Intrinsic::Ubsantrap | Intrinsic::Debugtrap) {
            return Some(Rule::Effect(|_| {}));
        }
        let by_overload = [doubles::rule, floats::rule, integers::rule, bits::rule, vectors::rule];
        let by_signature = || [buffers::rule, shader::rule].iter().find_map(|rule| rule(module, function, self));
        idle_calls::rule(self.intrinsic)
            .or_else(|| by_overload.iter().find_map(|rule| rule(self)))
            .or_else(by_signature)
    }

    /// Whether LLVM's passes get this call right, though not every call of its declaration.
    fn is_left_alone(self, module: &Module, call: InstId) -> bool {
        match self.intrinsic {
            Intrinsic::IsFpclass => floats::is_class_lowered(self, module.as_u32(module.operand(call, 1))),
            // HLSL's `pow`, which is not defined for a negative base.
            Intrinsic::Pow => self.scalar != TypeId::DOUBLE && module[call].flags.contains(Flags::AFN),
            // In a library it stands for HLSL's `AddUint64`, whose misuse `dxil-op-lower` reports.
            Intrinsic::UaddWithOverflow => {
                let is_taken_apart = module.users(call).all(|user| extracted_field(module, user).is_some());
                self.target.stage == Stage::Library || (self.width == 32 && is_taken_apart)
            }
            _ => false,
        }
    }
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    unreachable::remove(module);
    let target = Target::parse(&module.triple).unwrap_or_default();
    helper_lanes::expand(module, target);
    // An expansion may call an intrinsic that needs one too, but never comes back to its own.
    loop {
        let revision = module.revision();
        for function in module.functions().collect::<Vec<_>>() {
            if let Some(overload) = Overload::of(module, function, target) {
                expand_calls(module, context, function, overload)?;
            }
        }
        if module.revision() == revision {
            return Ok(());
        }
    }
}

fn expand_calls(
    module: &mut Module,
    context: &mut Context,
    function: FuncId,
    overload: Overload,
) -> Result<(), Diagnostic> {
    let Some(rule) = overload.rule(module, function) else { return Ok(()) };
    for call in module.calls_of(function).into_iter().rev() {
        if module.is_erased(call) || overload.is_left_alone(module, call) {
            continue;
        }
        if doubles::loses_precision(overload) {
            let name = overload.intrinsic.name();
            let message = format!("DXIL has no {name} of doubles, so it is computed with the precision of a float");
            context.report(Diagnostic::warning(message).at(module.span_of(call)));
        }
        expand(module, call, overload.intrinsic, rule);
        module.check_growth(0).map_err(|error| error.at(module.span_of(call)))?;
    }
    if !module.is_referenced(function) {
        module.erase_function(function);
    }
    Ok(())
}

/// Applies the rule, hands the call's name to its last instruction, and erases what is left unused.
fn expand(module: &mut Module, call: InstId, intrinsic: Intrinsic, rule: Rule) {
    let mut leftovers: Vec<InstId> = module.operands(call).filter_map(|operand| operand.as_inst()).collect();
    let name = module.name(call).to_owned();
    let made_before = module.inst_capacity();
    rule.apply(module, call, intrinsic);
    let made = module.inst_ids().rev().take(module.inst_capacity() - made_before);
    let first_made = leftovers.len();
    leftovers.extend(made);
    if let (Rule::Value(_), Some(&last)) = (rule, leftovers.get(first_made)) {
        module.set_name(last, &name);
    }
    erase_dead(module, leftovers);
}
