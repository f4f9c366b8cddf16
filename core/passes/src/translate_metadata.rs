//! The `dxil-translate-metadata` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-translate-metadata", "DXIL Translate Metadata", |_, _| Ok(()));
}
