//! Tests of the public API.

mod any_order;
mod check;
mod expectations;
mod files;
mod generated_docs;
mod graphics;
mod hlsl;
mod hlsl_files;
mod ir_files;
mod linkage;
mod mutations;
mod optimizer;
mod pass_docs;
mod picture;
mod properties;
mod reflection;
mod trace;
mod whole_state;
