//! Facts about DXIL: operations, shader models, flags, resources and root signatures.
