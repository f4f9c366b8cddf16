//! The `dixel-legalize-types` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-legalize-types", "Dixel Legalize Types", |_, _| Ok(()));
}
