//! LLVM IR: data, builder, parser, printer, verifier and analyses.
