//! The passes of LLVM's DirectX backend, under LLVM's names.

pub(crate) mod cbuffer_access;
pub(crate) mod data_scalarization;
pub(crate) mod finalize_linkage;
pub(crate) mod flatten_arrays;
pub(crate) mod forward_handle_accesses;
pub(crate) mod implicit_binding;
pub(crate) mod intrinsic_expansion;
pub(crate) mod legalize;
pub(crate) mod op_lower;
pub(crate) mod post_optimization_validation;
pub(crate) mod prepare;
pub(crate) mod resource_access;
pub(crate) mod scalarizer;
pub(crate) mod translate_metadata;
