//! The `scalarizer` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("scalarizer", "Scalarize vector operations", |_, _| Ok(()));
}
