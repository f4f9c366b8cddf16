//! LLVM 3.7 bitcode, the form in which a container holds its module.
