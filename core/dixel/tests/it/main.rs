//! Tests of the public API.

mod expectations;
mod files;
mod ir_files;
mod pass_docs;
