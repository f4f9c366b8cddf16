//! LLVM 3.7 bitcode and DXContainer parts: writer and reader.
