//! The `dixel-legalize-memory` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-legalize-memory", "Dixel Legalize Memory", |_, _| Ok(()));
}
