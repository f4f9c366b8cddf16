//! The `dse` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dse", "Dead Store Elimination", |_, _| Ok(()));
}
