//! Passes that print an analysis to the context and change nothing.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PRETTY_PRINTER = ("dxil-pretty-printer", "DXIL Metadata Pretty Printer", |_, _| Ok(()));
}
declare_pass! {
    /// Not written yet.
    pub static METADATA = ("print<dxil-metadata>", "Print Module Metadata", |_, _| Ok(()));
}
declare_pass! {
    /// Not written yet.
    pub static RESOURCES = ("print<dxil-resources>", "Print Resources", |_, _| Ok(()));
}
declare_pass! {
    /// Not written yet.
    pub static SHADER_FLAGS = ("print-dx-shader-flags", "Print Shader Flags", |_, _| Ok(()));
}
declare_pass! {
    /// Not written yet.
    pub static ROOT_SIGNATURE = ("print<dxil-root-signature>", "Print Root Signatures", |_, _| Ok(()));
}
