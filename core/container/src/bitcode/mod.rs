//! LLVM 3.7 bitcode, which is what a DXIL part holds.
//!
//! Everything goes through a [`View`], a module with typed pointers and 3.7's codes:
//!
//! ```text
//! dixel_ir::Module --lower--> View --write--> bytes
//!                  <--raise--  |   <--read---   |
//!                            print           annotate
//! ```

mod annotate;
mod codes;
mod debug_info;
mod dwarf;
mod lower;
mod node;
mod print;
mod raise;
mod read;
mod view;
mod write;

use std::ops::Range;

pub use annotate::annotate;
use dixel_ir::{Diagnostic, InstId, Module};
pub use node::{Node, TypeNode};
pub use print::{Listing, print};
pub use raise::raise;
pub use read::read;
pub use view::View;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to fill [`Bitcode::instructions`].
    pub locate: bool,
    /// Whether to keep debug info, which the validator refuses in a DXIL part.
    pub debug_info: bool,
}

#[derive(Clone, Debug)]
pub struct Bitcode {
    /// A whole number of 32-bit words.
    pub bytes: Vec<u8>,
    /// The bits of each instruction, with any casts that it needed, in the order of `bytes`.
    pub instructions: Vec<(InstId, Range<u64>)>,
}

/// Writes a verified module. Fails if it holds something that LLVM 3.7 has no form for.
pub fn write(module: &Module, options: Options) -> Result<Bitcode, Diagnostic> {
    let (view, origins) = lower::lower(module, options)?;
    let (bytes, places) = write::encode(&view, options.locate);
    let mut instructions: Vec<_> = origins.into_iter().zip(places).collect();
    instructions.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        if is_same {
            kept.1.end = next.1.end;
        }
        is_same
    });
    Ok(Bitcode { bytes, instructions })
}

#[cfg(test)]
mod tests;
