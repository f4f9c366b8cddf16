//! Intrinsics that only inform an optimizer, a debugger or a profiler.

use dixel_ir::Intrinsic::{self, *};
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{InstId, Module, TypeId};

use crate::shared::emit::{Rule, Site, Val};

/// Removes those calls that `is_in_the_way` picks, since a constant or a pointer cannot be followed past one.
pub(crate) fn drop_idle_calls(module: &mut Module, is_in_the_way: impl Fn(&Module, InstId) -> bool) {
    let mut leftovers = Vec::new();
    for call in module.intrinsic_calls(|called| rule(called).is_some()) {
        let called = module.called_intrinsic(call).filter(|_| is_in_the_way(module, call));
        if let Some((called, rule)) = called.zip(called.and_then(rule)) {
            leftovers.extend(module.operands(call).filter_map(|operand| operand.as_inst()));
            rule.apply(module, call, called);
        }
    }
    erase_dead(module, leftovers);
}

pub(crate) fn rule(intrinsic: Intrinsic) -> Option<Rule> {
    Some(match intrinsic {
        Assume
        | Donothing
        | Sideeffect
        | FakeUse
        | ExperimentalNoaliasScopeDecl
        | InvariantStart
        | InvariantEnd
        | Stackrestore
        | Prefetch
        | ClearCache
        | VarAnnotation
        | CodeviewAnnotation
        | Pseudoprobe
        | Pcmarker
        | InstrprofCover
        | InstrprofIncrement
        | InstrprofIncrementStep
        | ExperimentalStackmap
        | XrayCustomevent
        | XrayTypedevent => Rule::Effect(|_| {}),
        Expect | ExpectWithProbability | SsaCopy | ArithmeticFence | LaunderInvariantGroup | StripInvariantGroup => {
            Rule::Value(|site| site.arg(0))
        }
        // Each thread has its own statics anyway.
        ThreadlocalAddress | Annotation | PtrAnnotation => Rule::Value(|site| site.arg(0)),
        // Every local has a place of its own, so there is no stack to restore.
        Stacksave => Rule::Value(|site| site.poison(site.result_type())),
        // Zero stands for a frame or a caller that cannot be identified.
        Frameaddress | Returnaddress | GetDynamicAreaOffset => Rule::Value(|site| {
            let ty = site.result_type();
            site.emit(ty, |builder| builder.const_zero(ty))
        }),
        AllowRuntimeCheck | AllowUbsanCheck | ExperimentalWidenableCondition | PublicTypeTest => {
            Rule::Value(|site| site.poison(TypeId::I1).constant(1u32))
        }
        IsConstant => Rule::Value(is_constant),
        Objectsize => Rule::Value(unknown_object_size),
        _ => return None,
    })
}

fn is_constant<'m>(site: &'m Site<'m>) -> Val<'m> {
    site.poison(TypeId::I1).constant(u32::from(site.arg(0).value.as_const().is_some()))
}

fn unknown_object_size<'m>(site: &'m Site<'m>) -> Val<'m> {
    let wants_least = site.immediate(1) != 0;
    site.poison(site.result_type()).constant(if wants_least { 0 } else { -1 })
}
