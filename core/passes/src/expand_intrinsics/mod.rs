//! The `dixel-expand-intrinsics` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-expand-intrinsics", "Dixel Expand Intrinsics", |_, _| Ok(()));
}
