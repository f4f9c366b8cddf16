//! The `dce` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dce", "Dead Code Elimination", |_, _| Ok(()));
}
