//! The `dixel-*` passes, which make legal what LLVM's backend would not.

pub(crate) mod attributes;
pub(crate) mod calls;
pub(crate) mod check;
pub(crate) mod fields;
pub(crate) mod folding;
pub(crate) mod handles;
pub(crate) mod indices;
pub(crate) mod intrinsics;
pub(crate) mod library_handles;
pub(crate) mod loops;
pub(crate) mod memory;
pub(crate) mod metadata;
pub(crate) mod precise;
pub(crate) mod symbols;
pub(crate) mod types;
pub(crate) mod unique_handles;
pub(crate) mod values;
