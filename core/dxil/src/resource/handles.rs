//! Handles: the values that stand for resources, and the calls that make them.

use dixel_ir::intrinsics::Intrinsic;
use dixel_ir::{InstId, Module, Op, TypeId, Types, Value};
use rustc_hash::FxHashSet;

use super::{Binding, RangeSize};

pub fn is_handle_type(types: &Types, ty: TypeId) -> bool {
    types.as_target(ty).is_some_and(|target| {
        matches!(
            &*target.name,
            "dx.RawBuffer"
                | "dx.TypedBuffer"
                | "dx.Texture"
                | "dx.MSTexture"
                | "dx.FeedbackTexture"
                | "dx.CBuffer"
                | "dx.Sampler"
                | "dx.RTAccelerationStructure"
        )
    })
}

pub fn creates_handle(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(intrinsic, DxResourceHandleFromBinding | DxResourceHandleFromImplicitBinding | DxResourceHandleFromHeap)
}

/// The registers that a call of `handlefrombinding` names, unless they are not constant.
pub fn binding_of(module: &Module, call: InstId) -> Option<Binding> {
    let argument = |index| module.as_u32(module.operand(call, index));
    Some(Binding { space: argument(0)?, lower_bound: argument(1)?, size: RangeSize::decode(argument(2)?) })
}

/// The calls that can have made any of `handles`, seen through phis, selects and calls that pass a handle on.
pub fn handle_origins(module: &Module, handles: impl IntoIterator<Item = Value>) -> Vec<InstId> {
    let mut origins = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<InstId> = handles.into_iter().filter_map(Value::as_inst).collect();
    while let Some(inst) = pending.pop() {
        if !seen.insert(inst) {
            continue;
        }
        if module.called_intrinsic(inst).is_some_and(creates_handle) {
            origins.push(inst);
        } else if matches!(module[inst].op, Op::Phi | Op::Select | Op::Call(_)) {
            let operands = module.operands(inst).filter_map(Value::as_inst);
            pending.extend(operands.filter(|&operand| module[operand].ty == module[inst].ty));
        }
    }
    origins
}
