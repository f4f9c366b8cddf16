//! The `dxil-cbuffer-access` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-cbuffer-access", "DXIL CBuffer Access", |_, _| Ok(()));
}
