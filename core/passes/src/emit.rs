//! Helpers for writing instructions.
