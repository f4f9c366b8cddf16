//! What the optimizer may erase, merge or move. It knows more of DXIL than the attributes of a call say.

use dixel_dxil::ResourceType;
use dixel_dxil::ops::{DxilOp, Effect, derived};
use dixel_ir::analysis::address::Address;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::{BinOp, InstId, Intrinsic, Module, Op, Value};

/// The constant that is always zero, but that no pass may read: a branch on it keeps a `break` inside its loop.
pub(crate) const BREAK_CONDITION: &str = "dx.break.cond";

/// Whether a condition compares [`BREAK_CONDITION`] with a constant.
pub(crate) fn is_break_test(module: &Module, condition: Value) -> bool {
    let first_operand = |value: Value| module.operands(value.as_inst()?).next();
    let pointer = first_operand(condition).and_then(first_operand).filter(|pointer| pointer.is_constant());
    pointer
        .and_then(|pointer| Address::of(module, pointer).root.as_global())
        .is_some_and(|flag| module.name(flag) == BREAK_CONDITION)
}

/// As [`Effects::of`], but memory that no shader can write does not count, and a wave operation reads the state of
/// the wave.
pub(crate) fn effects(module: &Module, inst: InstId) -> Effects {
    if !matches!(module[inst].op, Op::Call(_)) {
        return Effects::of(module, inst);
    }
    let mut effects = match (module.called_intrinsic(inst), DxilOp::called_by(module, inst)) {
        (Some(Intrinsic::DxLoadInput), _) => return Effects::empty(),
        (Some(intrinsic), _) if intrinsic.is_speculatable() && intrinsic.is_elementwise() => return Effects::empty(),
        (_, Some(op)) => of_operation(op),
        _ => Effects::of(module, inst),
    };
    if effects.contains(Effects::CONVERGENT) && is_wave_operation(module, inst) {
        return Effects::CONVERGENT | Effects::READS;
    }
    if effects & Effects::MEMORY == Effects::READS && reads_fixed_memory(module, inst) {
        effects.remove(Effects::READS);
    }
    effects
}

fn of_operation(op: DxilOp) -> Effects {
    let memory = match op.effect() {
        _ if matches!(op, DxilOp::CreateHandle | DxilOp::CBufferLoadLegacy | DxilOp::CBufferLoad) => Effects::empty(),
        Effect::Pure => Effects::empty(),
        Effect::Reads => Effects::READS,
        Effect::Writes | Effect::NoDuplicate => Effects::MEMORY,
        Effect::NoReturn => Effects::MEMORY | Effects::LEAVES,
    };
    if op.is_convergent() { memory | Effects::CONVERGENT } else { memory }
}

/// The operation that a call is, lowered or not, unless LLVM has an intrinsic for it.
pub(crate) fn operation(module: &Module, inst: InstId) -> Option<DxilOp> {
    DxilOp::called_by(module, inst).or_else(|| derived::called_by(module, inst))
}

pub(crate) fn is_wave_operation(module: &Module, inst: InstId) -> bool {
    match module.called_intrinsic(inst) {
        Some(intrinsic) => ["llvm.dx.wave.", "llvm.dx.quad."].iter().any(|&start| intrinsic.name().starts_with(start)),
        None => operation(module, inst).is_some_and(DxilOp::is_wave_operation),
    }
}

fn reads_fixed_memory(module: &Module, call: InstId) -> bool {
    use Intrinsic::*;
    let resource = ResourceType::of(&module.types, module.type_of(module.operand(call, 0)));
    let is_fixed = resource.is_some_and(|resource| !resource.is_uav());
    match module.called_intrinsic(call) {
        Some(DxResourceGetdimensionsX | DxResourceGetdimensionsXy | DxResourceGetdimensionsLevelsXy) => true,
        Some(_) => is_fixed,
        None => operation(module, call).is_some_and(|op| {
            is_fixed
                || matches!(op, DxilOp::GetDimensions | DxilOp::CheckAccessFullyMapped | DxilOp::CreateHandleForLib)
        }),
    }
}

pub(crate) fn is_removable(module: &Module, inst: InstId) -> bool {
    !effects(module, inst).intersects(Effects::WRITES | Effects::LEAVES)
        || output_value(module, inst).is_some_and(|value| module.is_undefined(value))
        // Even a discard that never happens keeps the hardware from testing depth early.
        || module.called_intrinsic(inst) == Some(Intrinsic::DxDiscard) && module.is_zero(module.operand(inst, 0))
}

/// What a call writes to an output of the stage, which the shader cannot read back.
pub(crate) fn output_value(module: &Module, inst: InstId) -> Option<Value> {
    use DxilOp::*;
    let from_end = match module.called_intrinsic(inst) {
        Some(intrinsic) => (intrinsic == Intrinsic::DxStoreOutput).then_some(1)?,
        None => match operation(module, inst)? {
            StoreOutput | StorePatchConstant => 1,
            StoreVertexOutput | StorePrimitiveOutput => 2,
            _ => return None,
        },
    };
    module.operands(inst).nth_back(from_end)
}

pub(crate) fn is_unused(module: &Module, inst: InstId) -> bool {
    !module.has_uses(inst) && is_removable(module, inst)
}

/// Whether the instruction may run where it would not have, to no effect but its cost.
pub(crate) fn is_speculatable(module: &Module, inst: InstId) -> bool {
    match module[inst].op {
        Op::Phi | Op::Alloca { .. } => false,
        Op::Binary(BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem) => {
            module.as_i64(module.operand(inst, 1)).is_some_and(|divisor| divisor != 0 && divisor != -1)
        }
        Op::Call(_) => {
            let takes_handle = module.operands(inst).any(|operand| is_handle(module, operand));
            // An index that was guarded may lie outside its array of resources or of inputs.
            let is_indexed = is_handle(module, inst.into()) || loads_input(module, inst);
            let is_fixed = |operand: Value| operand.is_constant() || is_handle(module, operand);
            effects(module, inst).is_empty()
                && if is_indexed {
                    module.operands(inst).all(is_fixed)
                } else {
                    !takes_handle || loads_row(module, inst)
                }
        }
        _ => Effects::of(module, inst).is_empty(),
    }
}

pub(crate) fn is_handle(module: &Module, value: Value) -> bool {
    let ty = module.type_of(value);
    module.types.as_target(ty).is_some()
        || module.types.as_struct(ty).is_some_and(|record| record.name.as_deref() == Some("dx.types.Handle"))
}

fn loads_input(module: &Module, call: InstId) -> bool {
    use DxilOp::*;
    match module.called_intrinsic(call) {
        Some(intrinsic) => intrinsic == Intrinsic::DxLoadInput,
        None => matches!(
            operation(module, call),
            Some(LoadInput | LoadOutputControlPoint | LoadPatchConstant | EvalSnapped | EvalSampleIndex | EvalCentroid)
        ),
    }
}

fn loads_row(module: &Module, call: InstId) -> bool {
    use Intrinsic::*;
    match module.called_intrinsic(call) {
        Some(intrinsic) => {
            matches!(intrinsic, DxResourceLoadCbufferrow2 | DxResourceLoadCbufferrow4 | DxResourceLoadCbufferrow8)
        }
        None => operation(module, call) == Some(DxilOp::CBufferLoadLegacy),
    }
}

/// About how many instructions of DXIL this one becomes.
pub(crate) fn cost(module: &Module, inst: InstId) -> u64 {
    match module[inst].op {
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector(_) | Op::InsertValue(_) => 0,
        _ => module.types.lanes(module[inst].ty).unwrap_or(1).into(),
    }
}
