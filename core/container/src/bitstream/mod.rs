//! The bitstream under LLVM bitcode: blocks, abbreviations and records.
