//! Turns the dialects of other versions of LLVM into LLVM 21's.
//!
//! Types, attributes and casts are upgraded as they are read; calls and debug information once the module is whole.

mod attributes;
mod casts;
mod cbuffers;
mod debug_info;
mod intrinsics;
mod pointees;
mod tbaa;
#[cfg(test)]
mod tests;

pub(super) use self::attributes::{MemoryEffects, is_expected_attachment, is_foreign_attribute, renamed_attribute};
pub(super) use self::casts::{cast_flags, cast_named};
pub(super) use self::cbuffers::CBuffers;
use crate::{Diagnostic, FuncId, Module, non_uniform};

/// Upgrades a module that has been read, in which `undeclared` stand in for intrinsics that had no declaration.
pub(super) fn finish(
    module: &mut Module,
    undeclared: &[FuncId],
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    intrinsics::redeclare(module, undeclared)?;
    non_uniform::mark_handles(module);
    debug_info::calls_to_records(module);
    intrinsics::drop_absorbed(module);
    tbaa::upgrade_tags(module);
    warnings.extend(debug_info::strip_if_outdated(module));
    Ok(())
}
