//! What a module's functions and globals are to the outside.

use dixel_dxil::{Stage, Target};
use dixel_ir::{FuncId, Linkage, Module};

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
