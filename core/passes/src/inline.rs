//! The `dixel-inline` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-inline", "Dixel Inline", |_, _| Ok(()));
}
