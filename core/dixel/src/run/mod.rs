//! Runs shaders on the CPU.
