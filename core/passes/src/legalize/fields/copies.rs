//! `dixel-split-copies`.

use dixel_ir::analysis::address::Address;
use dixel_ir::{Builder, Diagnostic, Flags, InstId, Module, Op, Type, TypeId, Value, limits};

use super::SharedMemory;
use crate::shared::transfers::{Transfer, is_transfer};
use crate::{Context, declare_pass};

declare_pass! {
    /// Turns each copy, fill, load or store of a whole struct or array in memory that other code sees into accesses to
    /// its numbers and vectors.
    ///
    /// DXIL has no such accesses. For a variable of the shader's own, `dixel-legalize-memory` removes them by changing
    /// the variable's type, which a payload or an argument must keep.
    ///
    /// Before:
    /// ```llvm
    /// %Hit = type { i32, float }
    /// define void @clear(ptr byref(%Hit) %hit) {
    ///   store %Hit zeroinitializer, ptr %hit
    ///   ret void
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   store i32 0, ptr %1, align 4
    ///   store float 0.000000e+00, ptr %2, align 4
    /// ```
    pub static PASS = ("dixel-split-copies", "Split Copies", run).sparing_lowered_libraries();
}

/// A number or a vector within an aggregate.
struct Leaf {
    path: Vec<u32>,
    ty: TypeId,
}

fn run(module: &mut Module, _: &mut Context) -> Result<(), Diagnostic> {
    let shared = SharedMemory::of(module);
    let is_whole = |&inst: &InstId| match module[inst].op {
        Op::Load { .. } => module.types.is_aggregate(module[inst].ty),
        Op::Store { .. } => module.types.is_aggregate(module.type_of(module.operand(inst, 0))),
        _ => module.called_intrinsic(inst).is_some_and(is_transfer),
    };
    for inst in module.all_insts().filter(is_whole).collect::<Vec<_>>() {
        let Some(ty) = moved_type(module, &shared, inst) else { continue };
        let size = module.types.alloc_size(ty);
        limits::check_expansion("a copy", size / 4)
            .and_then(|()| module.check_growth(size))
            .map_err(|error| error.at(module.span_of(inst)))?;
        let mut leaves = Vec::new();
        collect_leaves(module, ty, &mut Vec::new(), &mut leaves);
        split(module, inst, ty, &leaves);
    }
    Ok(())
}

/// The type that an instruction moves, if one of its pointers is to shared memory.
fn moved_type(module: &Module, shared: &SharedMemory, inst: InstId) -> Option<TypeId> {
    let pointers = module.operands(inst).take(2).filter(|&operand| module.types.is_pointer(module.type_of(operand)));
    let mut addresses = pointers.map(|pointer| Address::of(module, pointer));
    let (whole, address) = addresses.find_map(|address| Some((shared.type_at(module, address.root)?, address)))?;
    match module[inst].op {
        Op::Load { .. } => Some(module[inst].ty),
        Op::Store { .. } => Some(module.type_of(module.operand(inst, 0))),
        _ => {
            let size = module.as_u64(module.operand(inst, 2))?;
            let (_, ty) = super::path(module, whole, &address, &|ty| module.types.alloc_size(ty) <= size)?;
            (module.types.alloc_size(ty) == size).then_some(ty)
        }
    }
}

/// Types nest to a limited depth.
fn collect_leaves(module: &Module, ty: TypeId, path: &mut Vec<u32>, leaves: &mut Vec<Leaf>) {
    if !matches!(module.types[ty], Type::Array { .. } | Type::Struct(_)) {
        return leaves.push(Leaf { path: path.clone(), ty });
    }
    let count = module.types.element_count(ty).filter(|_| module.types.alloc_size(ty) > 0).unwrap_or(0);
    for (index, part) in (0..count).filter_map(|index| Some((index, module.types.element(ty, index)?))) {
        path.push(index as u32);
        collect_leaves(module, part, path, leaves);
        path.pop();
    }
}

fn split(module: &mut Module, inst: InstId, ty: TypeId, leaves: &[Leaf]) {
    let (operands, transfer) = (module.operand_list(inst), Transfer::of(module, inst));
    let builder = &mut Builder::before(module, inst);
    let address = |builder: &mut Builder, pointer, leaf: &Leaf| {
        let indices: Vec<Value> = [0].iter().chain(&leaf.path).map(|&index| builder.const_i32(index)).collect();
        builder.with_flags(Flags::INBOUNDS).gep(ty, pointer, &indices)
    };
    let load = |builder: &mut Builder, pointer, leaf: &Leaf| {
        let source = address(builder, pointer, leaf);
        Value::from(builder.load(leaf.ty, source, None))
    };
    let store = |builder: &mut Builder, pointer, leaf: &Leaf, value| {
        let target = address(builder, pointer, leaf);
        builder.store(value, target, None);
    };
    match (transfer, builder[inst].op) {
        (Some(transfer), _) => transfer.reading_first().expand(
            builder,
            leaves.iter().map(|leaf| (leaf.ty, leaf)),
            |builder, leaf| load(builder, transfer.source.0, leaf),
            |builder, leaf, value| store(builder, transfer.target.0, leaf, value),
        ),
        (_, Op::Load { .. }) => {
            let whole = leaves.iter().fold(builder.poison(ty), |whole, leaf| {
                let value = load(builder, operands[0], leaf);
                builder.insert_value(whole, value, &leaf.path)
            });
            builder.replace_uses(inst, whole);
        }
        _ => {
            for leaf in leaves {
                let value = builder.extract_value(operands[0], &leaf.path);
                store(builder, operands[1], leaf, value);
            }
        }
    }
    module.erase(inst);
}
