//! The `globaldce` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("globaldce", "Dead Global Elimination", |_, _| Ok(()));
}
