//! Intrinsics for the operations that LLVM cannot spell, each derived from its row of the table.
//!
//! `@dixel.op.<Name>[.overload]` takes the row's arguments without the opcode. A handle keeps its `target("dx.*")`
//! type, which is then part of the name. A result of several values is a literal struct. Where the overload is a
//! struct of the shader's own, it is passed by pointer and the name ends with the struct's.

use dixel_ir::intrinsics::mangle;
use dixel_ir::{AttrKind, Attribute, Builder, FuncId, InstId, Module, TypeId, Value};
use smallvec::SmallVec;

use super::{DxilOp, Effect, OpType, Overload, types};

const PREFIX: &str = "dixel.op.";

/// Calls `op`, declaring it if need be. An operation without overloads ignores `overload`.
pub fn call(builder: &mut Builder, op: DxilOp, overload: TypeId, args: &[Value]) -> InstId {
    let params: SmallVec<[TypeId; 16]> = args.iter().map(|&arg| builder.type_of(arg)).collect();
    let function = declare(builder, op, overload, &params);
    builder.call(function, args)
}

/// The declaration of `op` with these parameters, which is appended if there is none.
pub fn declare(module: &mut Module, op: DxilOp, overload: TypeId, params: &[TypeId]) -> FuncId {
    let name = name(module, op, overload, params);
    module.function_named(&name).unwrap_or_else(|| {
        let overload = if op.takes_struct() { TypeId::PTR } else { overload };
        let result = types::resolve_literal(&mut module.types, op.result_type(), overload);
        let ty = module.types.function(result, params);
        let function = module.add_function(&name, ty);
        module[function].attributes = module.attributes.function_list(attributes(op));
        function
    })
}

/// The operation that a function is derived from.
pub fn operation(module: &Module, function: FuncId) -> Option<DxilOp> {
    DxilOp::from_name(module.name(function).strip_prefix(PREFIX)?.split('.').next()?)
}

/// The operation that a value is a derived call of. The call's arguments are the row's, from operand 0.
pub fn called_by(module: &Module, value: impl Into<Value>) -> Option<DxilOp> {
    operation(module, module.callee(value.into().as_inst()?)?)
}

/// The name of the struct that a derived function's pointer points at, such as `struct.Payload`.
pub fn struct_name(module: &Module, function: FuncId) -> Option<&str> {
    let op = operation(module, function).filter(|op| op.takes_struct())?;
    module.name(function)[PREFIX.len() + op.name().len()..].strip_prefix('.')
}

/// The type that `T` stands for in a derived function: `ptr` for a struct, and `void` if there are no overloads.
pub fn overload(module: &Module, op: DxilOp, function: FuncId) -> TypeId {
    let params = op.param_types().iter().zip(module.args(function));
    let from_param = params.filter(|(param, _)| **param == OpType::T).map(|(_, arg)| module.type_of(arg)).next();
    let result = module.result_type(function);
    match op.overloads().is_empty() {
        true => TypeId::VOID,
        false => from_param.or_else(|| module.types.element(result, 0)).unwrap_or(result),
    }
}

fn name(module: &Module, op: DxilOp, overload: TypeId, params: &[TypeId]) -> String {
    let mut name = [PREFIX, op.name()].concat();
    if op.takes_struct() {
        let own = module.types.as_struct(overload).and_then(|record| record.name.as_deref());
        name.extend([".", own.unwrap_or(Overload::Struct.name())]);
        return name;
    }
    let handles = op.param_types().iter().zip(params).filter(|(param, _)| **param == OpType::Handle);
    for ty in (!op.overloads().is_empty()).then_some(overload).into_iter().chain(handles.map(|(_, &ty)| ty)) {
        name.push('.');
        mangle(&module.types, ty, &mut name);
    }
    name
}

fn attributes(op: DxilOp) -> Vec<Attribute> {
    let ending = if op.effect() == Effect::NoReturn { AttrKind::NoReturn } else { AttrKind::WillReturn };
    let flags = [AttrKind::NoUnwind, ending].into_iter().chain(op.is_convergent().then_some(AttrKind::Convergent));
    let memory = match op.effect() {
        Effect::Pure => Some("none"),
        Effect::Reads => Some("read"),
        _ => None,
    };
    flags.map(Attribute::Flag).chain(memory.map(|effects| Attribute::Text(AttrKind::Memory, effects.into()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_maps_back_to_its_row() {
        let module = &mut Module::default();
        let function = declare(module, DxilOp::Unpack4x8, TypeId::I16, &[TypeId::I8, TypeId::I32]);
        assert_eq!(module.name(function), "dixel.op.Unpack4x8.i16");
        assert_eq!(operation(module, function), Some(DxilOp::Unpack4x8));
        assert_eq!(overload(module, DxilOp::Unpack4x8, function), TypeId::I16);
        assert_eq!(module.attributes.memory(module[function].attributes), Some("none"));

        let payload = module.types.named_struct("struct.Hit", &[TypeId::FLOAT]);
        let function = declare(module, DxilOp::CallShader, payload, &[TypeId::I32, TypeId::PTR]);
        assert_eq!(struct_name(module, function), Some("struct.Hit"));

        let function = declare(module, DxilOp::WaveMatch, TypeId::FLOAT, &[TypeId::FLOAT]);
        assert!(module.attributes.has(module[function].attributes, AttrKind::Convergent));
    }
}
