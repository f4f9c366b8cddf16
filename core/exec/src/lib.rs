//! Runs IR or DXIL on the CPU.
