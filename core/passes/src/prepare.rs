//! The `dxil-prepare` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-prepare", "DXIL Prepare Module", |_, _| Ok(()));
}
