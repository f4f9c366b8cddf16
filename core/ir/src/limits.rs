//! Limits that keep a short input from asking for unbounded time or memory. `docs/limits.md` lists them.

use crate::Diagnostic;

/// Bytes of IR text.
pub const SOURCE_BYTES: usize = 64 << 20;
/// How deeply types, constants and inline metadata nest. Code may recurse this deep.
pub const NESTING: u32 = 64;
/// Lanes in a vector.
pub const VECTOR_LANES: u32 = 1024;
/// Bits in an integer.
pub const INTEGER_BITS: u32 = 128;
/// Elements that one array, copy or fill may be expanded into.
pub const EXPANSION: u64 = 1 << 18;
/// Instructions that a module may ever have held, erased ones included.
pub const INSTRUCTIONS: usize = 3_000_000;
/// Distinct variable indices in one address.
pub const ADDRESS_TERMS: usize = 64;

/// Refuses to turn `what` into `count` pieces if that is over [`EXPANSION`].
pub fn check_expansion(what: &str, count: u64) -> Result<(), Diagnostic> {
    if count > EXPANSION {
        return Err(Diagnostic::error(format!(
            "{what} would expand to {count} elements, over the expansion limit of {EXPANSION}"
        )));
    }
    Ok(())
}
