//! Intrinsics that only inform an optimizer or a debugger.

use dixel_ir::Intrinsic::*;
use dixel_ir::TypeId;

use super::Overload;
use crate::shared::emit::{Rule, Site, Val};

pub fn rule(overload: Overload) -> Option<Rule> {
    Some(match overload.intrinsic {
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
        | Ubsantrap
        | Trap
        | Debugtrap => Rule::Effect(|_| {}),
        Expect | ExpectWithProbability | SsaCopy | ArithmeticFence | LaunderInvariantGroup | StripInvariantGroup => {
            Rule::Value(|site| site.arg(0))
        }
        // Each thread has its own statics anyway.
        ThreadlocalAddress | Annotation | PtrAnnotation => Rule::Value(|site| site.arg(0)),
        // Every local has a place of its own, so there is no stack to restore.
        Stacksave => Rule::Value(|site| site.poison(site.result_type())),
        AllowRuntimeCheck | AllowUbsanCheck | ExperimentalWidenableCondition => {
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
