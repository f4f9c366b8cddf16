//! The `dxil-legalize` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-legalize", "DXIL Legalizer", |_, _| Ok(()));
}
