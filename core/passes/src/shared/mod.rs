//! Helpers that several passes use. A pass imports these, and never another pass.

pub(crate) mod buffers;
pub(crate) mod emit;
pub(crate) mod handle_stores;
pub(crate) mod memory;
pub(crate) mod operations;
pub(crate) mod retype;
pub(crate) mod symbols;
