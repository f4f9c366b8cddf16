//! Making handles.

use dixel_dxil::ops::{DxilOp, OpType, derived, types};
use dixel_dxil::{ResourceClass, ResourceType, SamplerKind};
use dixel_ir::{BinOp, InstId, Intrinsic, Op, TypeId, Value};

use super::builder::{Lowered, OpBuilder};
use super::textures;

pub fn from_binding(builder: &mut OpBuilder) -> Lowered<()> {
    let resource = builder.info.resources.find(builder.call).ok_or("this handle's binding is not constant")?;
    let (mut index, is_non_uniform, name) = (builder.args[3], builder.args[4], builder.args[5]);
    let binding = resource.binding;
    if binding.lower_bound != 0 {
        index = builder.binary_int(BinOp::Add, index, binding.lower_bound.into());
    }
    let class = builder.const_int(TypeId::I8, resource.ty.class.number().into());
    let handle = if builder.has_dxil(6) {
        let range = [binding.lower_bound, binding.upper_bound(), binding.space].map(|word| builder.const_i32(word));
        let range = record(builder, OpType::ResBind, [&range[..], &[class]].concat());
        let bare = builder.op(DxilOp::CreateHandleFromBinding, TypeId::VOID, &[range, index, is_non_uniform])?;
        annotate(builder, bare, resource.annotation())?
    } else {
        let id = builder.const_i32(resource.id);
        builder.op(DxilOp::CreateHandle, TypeId::VOID, &[class, id, index, is_non_uniform])?
    };
    replace_handle(builder, handle)?;
    erase_if_unused(builder, name);
    Ok(())
}

/// Whether the resource has a counter, or the sampler compares, shows only in how the handle is used.
pub fn from_heap(builder: &mut OpBuilder) -> Lowered<()> {
    let mut ty = ResourceType::made_by(builder, builder.call).ok_or("the result is not a handle to a resource")?;
    let is_sampler = ty.class == ResourceClass::Sampler;
    let args = [builder.args[0], builder.const_bool(is_sampler), builder.args[1]];
    let bare = builder.op(DxilOp::CreateHandleFromHeap, TypeId::VOID, &args)?;
    let operations = || builder.users(builder.call).filter_map(|user| resource_operation(builder, user));
    if is_sampler && operations().any(DxilOp::compares) {
        ty.sampler = SamplerKind::Comparison;
    }
    let words = ty.annotation(operations().any(|op| op == DxilOp::BufferUpdateCounter));
    let handle = annotate(builder, bare, words)?;
    replace_handle(builder, handle)
}

/// The sampling or counting operation that a call is, or will be once it is lowered.
fn resource_operation(builder: &OpBuilder, call: InstId) -> Option<DxilOp> {
    match builder.called_intrinsic(call) {
        Some(Intrinsic::DxResourceUpdatecounter) => Some(DxilOp::BufferUpdateCounter),
        Some(intrinsic) => textures::sampling(intrinsic).map(|(op, _)| op),
        None => derived::called_by(builder, call).or_else(|| DxilOp::called_by(builder, call)),
    }
}

fn record(builder: &mut OpBuilder, ty: OpType, fields: Vec<Value>) -> Value {
    let ty = types::resolve(&mut builder.types, ty, TypeId::VOID);
    builder.const_aggregate(ty, fields)
}

fn annotate(builder: &mut OpBuilder, handle: Value, words: [u32; 2]) -> Lowered<Value> {
    let words = words.map(|word| builder.const_i32(word));
    let properties = record(builder, OpType::ResProps, words.into());
    builder.op_with_suffix(DxilOp::AnnotateHandle, TypeId::VOID, &[handle, properties], "_annot")
}

/// Replaces and erases the call. Stores of the handle go too, as earlier passes have forwarded what they stored.
fn replace_handle(builder: &mut OpBuilder, handle: Value) -> Lowered<()> {
    let call = builder.call;
    for user in builder.users(call).collect::<Vec<_>>() {
        if matches!(builder[user].op, Op::Store { .. }) {
            let pointer = builder.operand(user, 1);
            builder.erase(user);
            erase_if_unused(builder, pointer);
        } else if builder.called_intrinsic(user).is_none() && resource_operation(builder, user).is_none() {
            let user = builder[user].op.name();
            return Err(format!("this handle reaches a '{user}', but in DXIL only resource operations take handles"));
        }
    }
    builder.replace_inst(call, handle);
    Ok(())
}

fn erase_if_unused(builder: &mut OpBuilder, value: Value) {
    if let Some(global) = value.as_global().filter(|&global| !builder.is_referenced(global)) {
        builder.erase_global(global);
    }
}
