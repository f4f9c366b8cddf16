//! Gives a mesh payload a type without vectors, which only a library may have.

use dixel_dxil::ops::derived;
use dixel_ir::analysis::address::Address;
use dixel_ir::{Module, Op, Type, TypeId, Types, Value};
use rustc_hash::FxHashMap;

use crate::shared::memory::variable_type;

pub(super) fn remove_vectors(module: &mut Module) {
    let mut known = FxHashMap::default();
    for function in module.functions().collect::<Vec<_>>() {
        let Some(name) = derived::struct_name(module, function) else { continue };
        let (Some(old), prefix) = (module.types.struct_named(name), module.name(function).strip_suffix(name)) else {
            continue;
        };
        let prefix = prefix.unwrap_or_default().to_owned();
        let new = with_arrays(&mut module.types, old, &mut known);
        // A vector that is aligned beyond its lanes would move.
        if new == old || module.types.alloc_size(new) != module.types.alloc_size(old) {
            continue;
        }
        let name = module.types.as_struct(new).and_then(|record| record.name.clone()).unwrap_or_default();
        module.set_name(function, &(prefix + &name));
        for call in module.calls_of(function) {
            if let Some(&payload) = module.call_args(call).last() {
                retype(module, Address::of(module, payload).root, &mut known);
            }
        }
    }
}

/// The payload may be only a part of the variable.
fn retype(module: &mut Module, variable: Value, known: &mut FxHashMap<TypeId, TypeId>) {
    let Some(old) = variable_type(module, variable) else { return };
    let new = with_arrays(&mut module.types, old, known);
    match (variable, module.op_of(variable)) {
        (Value::Inst(alloca), Some(Op::Alloca { align, .. })) => {
            module.set_op(alloca, Op::Alloca { allocated: new, align });
        }
        (Value::Global(global), _) => {
            let contents = match module.initializer(global) {
                Some(contents) if module.is_undefined(contents) => Some(module.undef(new)),
                Some(contents) if module.is_zero(contents) => Some(module.const_zero(new)),
                Some(_) => return,
                None => None,
            };
            module[global].value_type = new;
            module.set_initializer(global, contents);
        }
        _ => {}
    }
}

fn with_arrays(types: &mut Types, ty: TypeId, known: &mut FxHashMap<TypeId, TypeId>) -> TypeId {
    if let Some(&new) = known.get(&ty) {
        return new;
    }
    let new = match types[ty].clone() {
        Type::Vector { element, len } => types.array(element, len.into()),
        Type::Array { element, len } => {
            let element = with_arrays(types, element, known);
            types.array(element, len)
        }
        Type::Struct(record) => {
            let fields: Vec<TypeId> = record.fields.iter().map(|&field| with_arrays(types, field, known)).collect();
            if *fields == *record.fields {
                ty
            } else {
                let new = types.declare_struct(&format!("{}.scalar", record.name.as_deref().unwrap_or("struct")));
                types.define_struct(new, &fields, record.packed);
                new
            }
        }
        _ => ty,
    };
    known.insert(ty, new);
    new
}
