//! LLVM's bitstream: nested blocks of records, packed by abbreviations that the stream itself defines.
//!
//! This layer knows nothing of what the records mean.

mod abbreviation;
mod bits;
mod reader;
mod writer;

pub use abbreviation::Encoding;
pub use reader::{Entry, Piece, PieceKind, StreamReader};
pub use writer::StreamWriter;

/// `BC`, then `0xC0DE`, as a little-endian word.
const MAGIC: u64 = 0xDEC0_4342;
/// The width of abbreviation ids outside any block.
const OUTER_ID_WIDTH: u32 = 2;

pub const END_BLOCK: u64 = 0;
pub const ENTER_BLOCK: u64 = 1;
pub const DEFINE_ABBREVIATION: u64 = 2;
pub const UNABBREVIATED: u64 = 3;
pub const FIRST_ABBREVIATION: u64 = 4;

/// The block that defines abbreviations for other blocks, and its record that says for which.
pub const BLOCK_INFO: u32 = 0;
pub const SET_BLOCK_ID: u32 = 1;
