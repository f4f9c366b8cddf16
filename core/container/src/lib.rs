//! LLVM 3.7 bitcode and DXContainer parts: writer and reader.

pub mod bitcode;
pub mod bitstream;
pub mod field;
