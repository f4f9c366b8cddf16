//! A DirectX backend for LLVM IR: compile, trace, inspect, run and reduce shaders.
