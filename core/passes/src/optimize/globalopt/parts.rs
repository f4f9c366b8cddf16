//! Globals that hold structs or vectors, which become one global for each field and lane.

use dixel_ir::{Align, Global, GlobalId, Module, TypeId, Value};

use crate::Context;
use crate::shared::pieces::Plan;

pub(super) fn split(module: &mut Module, context: &mut Context, global: GlobalId) -> Option<()> {
    let ty = module[global].value_type;
    let mut leaf = ty;
    while let dixel_ir::Type::Array { element, .. } = module.types[leaf] {
        leaf = element;
    }
    let has_parts = module.types.is_aggregate(leaf) || leaf != ty && module.types.is_vector(leaf);
    let initializer = module.initializer(global).filter(|_| has_parts && !module.is_wrapped(global.into()))?;
    let plan = Plan::new(module, global.into(), ty).ok()?;
    let types: Vec<TypeId> = plan.pieces.iter().map(|piece| piece.ty(module)).collect();
    let contents = plan.pieces.iter().zip(&types).map(|(piece, &ty)| part_of(module, initializer, &piece.path, ty));
    let contents: Vec<Value> = contents.collect::<Option<_>>()?;
    let mut variables = Vec::new();
    for (piece, contents) in plan.pieces.iter().zip(contents) {
        let mut data = Global { value_type: module.type_of(contents), ..module[global].clone() };
        data.symbol.align = Some(Align::of(module.types.abi_align(piece.leaf)));
        let name = [module.name(global), &piece.suffix()].concat();
        let part = module.add_global(&name, module.address_space(global), data);
        module.set_initializer(part, Some(contents));
        module.move_global(part, Some(global));
        variables.push(part.into());
    }
    for (access, result) in plan.apply(module, &variables) {
        context.fired("the access goes to one part of the variable", access, result);
    }
    module.erase_global(global);
    Some(())
}

/// The constant of type `ty` that a piece's path picks from `whole`.
fn part_of(module: &mut Module, whole: Value, path: &[(Option<u32>, u64)], ty: TypeId) -> Option<Value> {
    match *path {
        _ if module.is_undefined(whole) => Some(module.undef(ty)),
        _ if module.is_zero(whole) => Some(module.const_zero(ty)),
        [] => Some(whole),
        [(Some(index), _), ref rest @ ..] => {
            module.const_element(whole, index.into()).and_then(|part| part_of(module, part, rest, ty))
        }
        [(None, length), ref rest @ ..] => {
            let inner = module.types.element(ty, 0)?;
            let element =
                |index| module.const_element(whole, index).and_then(|part| part_of(module, part, rest, inner));
            let elements = (0..length).map(element).collect::<Option<_>>()?;
            Some(module.const_aggregate(ty, elements))
        }
    }
}
