//! Facts about DXIL: operations, shader models, flags, resources and root signatures.

pub mod ops;
pub mod root_signature;
