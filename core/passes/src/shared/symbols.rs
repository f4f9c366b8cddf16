//! What a module's functions and globals are to the outside.

use dixel_dxil::{Stage, Target};
use dixel_ir::{FuncId, Linkage, Module};

pub(crate) const CONSTRUCTORS: &str = "llvm.global_ctors";
pub(crate) const DESTRUCTORS: &str = "llvm.global_dtors";
/// The globals that list other symbols, and that no code reads.
pub(crate) const SYMBOL_LISTS: [&str; 3] = ["llvm.used", "llvm.compiler.used", "llvm.global.annotations"];

/// Whether a call of a function with this name is taken for an operation.
pub(crate) fn is_reserved_name(name: &str) -> bool {
    ["dx.op.", "dixel.op.", "dixel.evaluate."].iter().any(|prefix| name.starts_with(prefix))
}

/// Whether the module is neither a library nor a fragment without an entry point.
pub(crate) fn is_whole_shader(module: &Module) -> bool {
    !is_library(module) && module.definitions().into_iter().any(|function| is_entry_point(module, function))
}

pub(crate) fn is_entry_point(module: &Module, function: FuncId) -> bool {
    dixel_dxil::entry::is_called_by_device(module, function)
}

pub(crate) fn is_library(module: &Module) -> bool {
    Target::parse(&module.triple).unwrap_or_default().stage == Stage::Library
}

/// Whether a definition with this linkage may be dropped when the module does not use it.
pub(crate) fn is_discardable(linkage: Linkage) -> bool {
    linkage.is_local() || matches!(linkage, Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::AvailableExternally)
}
