//! A request to interpolate an input anew, before it is known which input that is.
//!
//! `@dixel.evaluate.<Name>.<type>(value, ...)` stands for the operation `<Name>` on the component that `value` was
//! loaded from. The other arguments are those that follow the operation's column.

use dixel_ir::intrinsics::mangle;
use dixel_ir::{AttrKind, Attribute, Builder, FuncId, InstId, Module, TypeId, Value};

use crate::ops::DxilOp;

const PREFIX: &str = "dixel.evaluate.";

pub fn call(builder: &mut Builder, op: DxilOp, value: Value, operands: &[Value]) -> InstId {
    let args = [&[value], operands].concat();
    let params: Vec<TypeId> = args.iter().map(|&arg| builder.type_of(arg)).collect();
    let mut name = format!("{PREFIX}{}.", op.name());
    mangle(&builder.types, params[0], &mut name);
    let function = builder.function_named(&name).unwrap_or_else(|| {
        let ty = builder.types.function(params[0], &params);
        let function = builder.add_function(&name, ty);
        let flags = [AttrKind::NoUnwind, AttrKind::WillReturn].map(Attribute::Flag);
        let attributes = flags.into_iter().chain([Attribute::Text(AttrKind::Memory, "none".into())]).collect();
        builder[function].attributes = builder.attributes.function_list(attributes);
        function
    });
    builder.call(function, &args)
}

/// The operation that a declaration asks for.
pub fn operation(module: &Module, function: FuncId) -> Option<DxilOp> {
    use DxilOp::*;
    let op = DxilOp::from_name(module.name(function).strip_prefix(PREFIX)?.split('.').next()?)?;
    let takes_value =
        module.args(function).next().is_some_and(|arg| module.type_of(arg) == module.result_type(function));
    (takes_value && matches!(op, EvalCentroid | EvalSampleIndex | EvalSnapped | AttributeAtVertex)).then_some(op)
}
