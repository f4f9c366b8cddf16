//! The `dxil-data-scalarization` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-data-scalarization", "DXIL Data Scalarization", |_, _| Ok(()));
}
