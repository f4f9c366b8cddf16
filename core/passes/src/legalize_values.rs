//! The `dixel-legalize-values` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-legalize-values", "Dixel Legalize Values", |_, _| Ok(()));
}
