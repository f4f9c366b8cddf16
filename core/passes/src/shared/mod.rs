//! Helpers that several passes use. A pass imports these, and never another pass.

pub(crate) mod behaviour;
pub(crate) mod buffers;
pub(crate) mod call_graph;
pub(crate) mod edges;
pub(crate) mod emit;
pub(crate) mod extents;
pub(crate) mod filled_arrays;
pub(crate) mod handle_stores;
pub(crate) mod hints;
pub(crate) mod inlining;
pub(crate) mod memory;
pub(crate) mod memory_states;
pub(crate) mod numbering;
pub(crate) mod operations;
pub(crate) mod patterns;
pub(crate) mod pieces;
pub(crate) mod retype;
pub(crate) mod simplify;
pub(crate) mod ssa;
pub(crate) mod sums;
pub(crate) mod symbols;
pub(crate) mod transfers;
