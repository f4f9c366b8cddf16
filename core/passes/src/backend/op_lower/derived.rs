//! `dixel.op.*`: intrinsics that are an operation without its opcode.

use dixel_dxil::ops::{DxilOp, OpType, derived};
use dixel_ir::{FuncId, TypeId};

use super::builder::{Lowered, OpBuilder, Values};
use super::results;

pub fn lower(builder: &mut OpBuilder, op: DxilOp, function: FuncId) -> Lowered<()> {
    if builder.args.len() != op.param_types().len() {
        return Err(format!("the operation {} takes {} arguments", op.name(), op.param_types().len()));
    }
    for (index, _) in op.param_types().iter().enumerate().filter(|(_, param)| **param == OpType::Handle) {
        builder.handle(index)?;
    }
    let args = Values::from_slice(&builder.args);
    let overload = match derived::struct_name(builder, function).map(str::to_owned) {
        Some(name) => {
            builder.types.struct_named(&name).unwrap_or_else(|| builder.types.named_struct(&name, &[TypeId::I8]))
        }
        None => derived::overload(builder, op, function),
    };
    let result = builder.op(op, overload, &args)?;
    results::replace_whole(builder, result)
}
