//! `IsHelperLane` where it needs no operation, or the shader model has none.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_dxil::{Stage, Target, Version};
use dixel_ir::formula::Pen;
use dixel_ir::{Builder, Flags, Global, InstId, Intrinsic, Linkage, Module, TypeId, Value};

/// Only a pixel shader has helpers: the lanes that cover no sample, and those that have discarded.
pub fn expand(module: &mut Module, target: Target) {
    let asks = |&function: &_| derived::operation(module, function) == Some(DxilOp::IsHelperLane);
    let Some(function) = module.functions().find(asks) else { return };
    if target.stage == Stage::Library || (target.stage == Stage::Pixel && target.shader_model >= Version::new(6, 6)) {
        return;
    }
    let discarded = record_discards(module);
    for call in module.calls_of(function) {
        let answer =
            if target.stage == Stage::Pixel { is_helper(module, call, discarded) } else { module.const_bool(false) };
        module.replace_inst(call, answer);
    }
}

/// A variable that each discard sets, if there is one.
fn record_discards(module: &mut Module) -> Option<Value> {
    let discards = module.intrinsic_calls(|intrinsic| intrinsic == Intrinsic::DxDiscard);
    discards.first()?;
    let (global, zero) = (module.add_global("dx.ishelper", 0, Global::new(TypeId::I32)), module.const_i32(0));
    module[global].symbol.set_linkage(Linkage::Internal);
    module.set_initializer(global, Some(zero));
    for discard in discards {
        let condition = module.operand(discard, 0);
        let pen = Pen::new(Builder::before(module, discard), Flags::empty());
        let before = pen.val(pen.builder().load(TypeId::I32, global.into(), None));
        let after = before | pen.val(condition).unsigned(32);
        pen.builder().store(after.value, global.into(), None);
    }
    Some(global.into())
}

fn is_helper(module: &mut Module, call: InstId, discarded: Option<Value>) -> Value {
    let pen = Pen::new(Builder::before(module, call), Flags::empty());
    let coverage = pen.val(derived::call(&mut pen.builder(), DxilOp::Coverage, TypeId::I32, &[]));
    let discarded = discarded.map(|flag| pen.val(pen.builder().load(TypeId::I32, flag, None)));
    discarded.into_iter().fold(coverage.equals(0), |is_helper, flag| is_helper | flag.differs(0)).value
}
