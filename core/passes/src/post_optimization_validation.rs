//! The `dxil-post-optimization-validation` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-post-optimization-validation", "DXIL Post Optimization Validation", |_, _| Ok(()));
}
