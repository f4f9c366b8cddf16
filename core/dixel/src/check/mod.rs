//! Finds the pass that changes a result.
