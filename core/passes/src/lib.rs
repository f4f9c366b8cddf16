//! The DirectX backend's passes and their pipeline.

mod cbuffer_access;
mod check_legality;
mod context;
mod data_scalarization;
mod dce;
mod dse;
mod emit;
mod expand_intrinsics;
mod finalize_linkage;
mod flatten_arrays;
mod forward_handle_accesses;
mod globaldce;
mod implicit_binding;
mod inline;
mod intrinsic_expansion;
mod legalize;
mod legalize_memory;
mod legalize_types;
mod legalize_values;
mod op_lower;
mod pass;
mod pipeline;
mod post_optimization_validation;
mod prepare;
mod printers;
mod resolve_handles;
mod resource_access;
mod scalarizer;
mod strip_debug;
mod translate_metadata;

pub use context::Context;
pub use pass::Pass;
pub use pipeline::{Step, all_passes, default_pipeline, parse_pipeline};
pub use printers::PRETTY_PRINTER;
