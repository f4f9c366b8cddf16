//! WebAssembly bindings for the compiler and the container reader.
