//! Local arrays that only ever hold constants.

use dixel_ir::{Align, Global, InstId, Linkage, Module, Type, TypeId, UnnamedAddr, Value};
use rustc_hash::FxHashMap;

use crate::Context;
use crate::shared::filled_arrays::FilledArray;
use crate::shared::memory::PRIVATE_SPACE;
use crate::shared::ssa::local_type;

/// A table with more elements than this for each store would be mostly made up.
const SPARSEST: u64 = 16;

pub(super) fn hoist(module: &mut Module, context: &mut Context) {
    let is_array =
        |&inst: &InstId| local_type(module, inst).is_some_and(|ty| matches!(module.types[ty], Type::Array { .. }));
    let mut tables = FxHashMap::default();
    for alloca in module.all_insts().filter(is_array).collect::<Vec<_>>() {
        let Some((contents, writes)) = contents(module, alloca) else { continue };
        let table = *tables.entry(contents).or_insert_with(|| {
            let mut data = Global { is_constant: true, ..Global::new(module.type_of(contents)) };
            data.symbol.set_linkage(Linkage::Internal);
            (data.symbol.unnamed_addr, data.symbol.span) = (Some(UnnamedAddr::Global), module.span_of(alloca));
            data.symbol.align = Some(Align::of(module.types.abi_align(data.value_type)));
            let name = [module.name(alloca), ".table"].concat();
            let table = module.add_global(&name, PRIVATE_SPACE, data);
            module.set_initializer(table, Some(contents));
            table
        });
        writes.into_iter().for_each(|write| context.erase(module, "the constant is in the table", write));
        context.replace(module, "an array of constants becomes a table", alloca, table.into());
    }
}

/// The constant that the array holds wherever it is defined, and the instructions that write it.
///
/// The order of the stores does not matter: before its store an element is undefined, and may as well be the constant.
fn contents(module: &mut Module, alloca: InstId) -> Option<(Value, Vec<InstId>)> {
    let FilledArray { leaf, count, values, writes, .. } = FilledArray::of(module, alloca)?;
    let is_table =
        count <= SPARSEST * values.len() as u64 && values.values().all(|&value| module.as_bits(value).is_some());
    let (whole, zero) = (local_type(module, alloca).filter(|_| is_table)?, module.const_zero(leaf));
    Some((nest(module, whole, &mut (0..count).map(|place| values.get(&place).copied().unwrap_or(zero)))?, writes))
}

fn nest(module: &mut Module, ty: TypeId, leaves: &mut dyn Iterator<Item = Value>) -> Option<Value> {
    let Type::Array { element, len } = module.types[ty] else { return leaves.next() };
    let elements = (0..len).map(|_| nest(module, element, leaves)).collect::<Option<_>>()?;
    Some(module.const_aggregate(ty, elements))
}
