//! The `dixel-check-legality` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dixel-check-legality", "Dixel Check Legality", |_, _| Ok(()));
}
