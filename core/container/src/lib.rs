//! LLVM 3.7 bitcode and DXContainer parts: writer and reader.

pub mod bitcode;
mod bitstream;
pub mod digest;
pub mod field;
pub mod psv;
pub mod read;
mod source;
pub mod text;
mod write;

pub use source::to_ir;
pub use write::{WriteOptions, Written, add_part_globals, embed_bitcode, write, write_root_signature};

const MAGIC: &[u8] = b"DXBC";
