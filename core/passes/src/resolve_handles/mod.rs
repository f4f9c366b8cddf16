//! The `dixel-resolve-handles` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-resolve-handles", "Dixel Resolve Handles", |_, _| Ok(()));
}
