//! The `dxil-flatten-arrays` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-flatten-arrays", "DXIL Array Flattener", |_, _| Ok(()));
}
