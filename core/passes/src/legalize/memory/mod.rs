//! `dixel-legalize-memory`.
//!
//! [`survey`] groups the variables whose pointers meet, and finds the groups that the later passes would get wrong.
//! [`bank`] gives each such group a flat array. [`pointers`] turns pointers into offsets in it, and [`cells`],
//! [`atomics`] and [`transfers`] rewrite the accesses.

mod access;
mod atomics;
mod bank;
mod cells;
mod expressions;
mod initializer;
mod obstacles;
mod padding;
mod plain;
mod pointers;
mod survey;
mod transfers;
mod values;

use dixel_dxil::Target;
use dixel_ir::analysis::dead_code::erase_dead;
use dixel_ir::{Builder, Diagnostic, GlobalId, InstId, Linkage, Module, Op, Position, Value};

use self::pointers::Pointers;
use self::survey::Survey;
use crate::shared::memory::{
    GROUP_SHARED_SPACE, PRIVATE_SPACE, group_shared_limit, holds_handle, is_storable, variable_type,
};
use crate::shared::scalars::{split_pointer_holders, split_values};
use crate::shared::symbols::{is_library, is_whole_shader};
use crate::shared::vector_rows::Row;
use crate::{Context, declare_pass};

declare_pass! {
    /// Turns each variable that DXIL could not express into a flat array of numbers, and pointers into offsets.
    ///
    /// DXIL indexes a variable only by whole elements of its own type. It has no bytes, no `memcpy`, and no pointer
    /// that may lead to one of two variables. So structs, accesses at another type, copies and fills become loads
    /// and stores of cells, and variables whose pointers meet in a `phi` or `select` share one array. Part of a
    /// group-shared cell is written with atomic operations, so that other threads' bytes in it are kept.
    ///
    /// Group-shared arrays that would pass the limit lose the padding that no access touches. A variable that LLVM's
    /// passes handle is left to them. For one that cannot be rewritten, the error names what stands in the way.
    ///
    /// Afterwards each access names one variable, and reads or writes whole elements of it.
    ///
    /// Before:
    /// ```llvm
    /// define float @weight(i32 %count) {
    ///   %item = alloca { i32, float }
    ///   store i32 %count, ptr %item
    ///   %field = getelementptr i8, ptr %item, i32 4
    ///   %weight = load float, ptr %field
    ///   ret float %weight
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %item.cells = alloca [2 x i32], align 4
    ///   %1 = getelementptr inbounds [2 x i32], ptr %item.cells, i32 0, i32 0
    ///   store i32 %count, ptr %1, align 4
    ///   %2 = getelementptr inbounds [2 x i32], ptr %item.cells, i32 0, i32 1
    ///   %3 = load i32, ptr %2, align 4
    ///   %weight = bitcast i32 %3 to float
    /// ```
    pub static PASS = ("dixel-legalize-memory", "Dixel Legalize Memory", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    split_pointer_holders(module, context)?;
    expressions::unfold(module);
    let mut survey = Survey::of(module);
    if !is_library(module) && overfills_group(module, &mut survey) {
        drop_padding(module, context)?;
        survey = Survey::of(module);
    }
    // A fragment gets only warnings, from `dixel-check-legality`.
    if context.validator(module).is_some() || is_whole_shader(module) {
        survey.pinned_groups(module).iter().find_map(|pinned| obstacles::error(module, pinned)).map_or(Ok(()), Err)?;
    }
    for &alloca in &survey.allocas {
        hoist(module, alloca)?;
    }
    if survey.has_work() {
        rewrite(module, survey)?;
    }
    if !is_library(module) {
        internalize_statics(module);
    }
    Ok(())
}

fn group_shared_variables(module: &Module) -> impl Iterator<Item = GlobalId> {
    module
        .globals()
        .filter(|&global| module.address_space(global) == GROUP_SHARED_SPACE && module.is_referenced(global))
}

/// Whether the group-shared variables would pass the limit, once `dxil-data-scalarization` has packed what it can.
fn overfills_group(module: &Module, survey: &mut Survey) -> bool {
    let limit = group_shared_limit(Target::parse(&module.triple).unwrap_or_default().stage);
    let size = |global: GlobalId| module.types.alloc_size(module[global].value_type);
    let packed_size = |global: GlobalId| {
        let row = Row::of(module, module[global].value_type).filter(|_| !survey.rewrites(global.into()));
        row.filter(|row| row.plan_packing(module, global.into()).is_some())
            .map_or(size(global), |row| row.packed_size(size(global)))
    };
    group_shared_variables(module).map(size).fold(0, u64::saturating_add) > limit
        && group_shared_variables(module).map(packed_size).fold(0, u64::saturating_add) > limit
}

fn drop_padding(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    // The access of a whole struct would count as one of its padding.
    module.definitions().into_iter().try_for_each(|function| split_values(module, context, function, &|_, _| true))?;
    for global in Vec::from_iter(group_shared_variables(module)) {
        padding::drop_from(module, global);
        module.check_growth(0).map_err(|error| error.at(module.span_of(global)))?;
    }
    Ok(())
}

/// Moves an alloca to the entry block, since DXIL has no stack that grows.
fn hoist(module: &mut Module, alloca: InstId) -> Result<(), Diagnostic> {
    if module.as_u64(module.operand(alloca, 0)).is_none() {
        return Err(module.error_at(alloca, "DXIL has no local arrays whose size is known only at run time"));
    }
    let entry = module.function_of(alloca).and_then(|function| module.entry_block(function));
    if let Some(first) = entry.filter(|_| entry != module[alloca].block).and_then(|entry| module.first_inst(entry)) {
        module.place(alloca, Position::Before(first));
    }
    Ok(())
}

/// The validator lets instructions use only internal globals, and nothing outside a shader can see one anyway.
fn internalize_statics(module: &mut Module) {
    for global in module.globals().collect::<Vec<_>>() {
        let is_visible = !matches!(module[global].symbol.linkage, Linkage::Internal | Linkage::Appending);
        let is_static = module.address_space(global) == PRIVATE_SPACE && module.initializer(global).is_some();
        if is_visible && is_static && !holds_handle(module, module[global].value_type) {
            module[global].symbol.set_linkage(Linkage::Internal);
        }
    }
}

fn rewrite(module: &mut Module, survey: Survey) -> Result<(), Diagnostic> {
    let mut work = survey.into_work(module);
    let mut pointers = Pointers::new(module, &mut work)?;
    let mut results = pointers.number(module, &mut work);
    // An access may split its block, which is cheap only from the end.
    for &inst in work.accesses.iter().rev() {
        let result = rewrite_access(&mut Builder::before(module, inst), &mut pointers, inst);
        results.extend(result.map(|result| (inst, result)));
        module.check_growth(0).map_err(|error| error.at(module.span_of(inst)))?;
    }
    // Until now the old values had to stay, since remembered addresses refer to them.
    for (old, new) in results {
        module.replace_uses(old, new);
        if !module.has_name(new) {
            module.take_name(new, old);
        }
    }
    let old_insts = || work.accesses.iter().chain(&work.pointer_insts).copied();
    let operands = old_insts().flat_map(|inst| module.operands(inst)).filter_map(Value::as_inst).collect();
    old_insts().for_each(|inst| module.erase(inst));
    for variable in work.groups.iter().flat_map(|group| &group.variables) {
        match *variable {
            Value::Global(global) => module.erase_global(global),
            local => local.as_inst().into_iter().for_each(|alloca| module.erase(alloca)),
        }
    }
    erase_dead(module, operands);
    Ok(())
}

fn rewrite_access(builder: &mut Builder, pointers: &mut Pointers, inst: InstId) -> Option<Value> {
    let Some(access) = access::Access::of(builder, inst) else {
        transfers::rewrite(builder, pointers, inst);
        return None;
    };
    let target = pointers.target(builder, access.pointer, access.align);
    target.for_each_bank(builder, &mut |builder, location| {
        let place = location.place(builder, access.flags);
        match builder[inst].op {
            Op::Load { .. } => Some(values::load(builder, &place, access.ty)),
            Op::Store { .. } => {
                values::store(builder, &place, builder.operand(inst, 0));
                None
            }
            _ => Some(atomics::rewrite(builder, &place, inst)),
        }
    })
}
