//! Tests of the public API.

mod expectations;
mod files;
mod ir_files;
mod mutations;
mod pass_docs;
mod properties;
