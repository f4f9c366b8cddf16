//! DXIL's named metadata (`!dx.resources`, `!dx.entryPoints` and the versions), written and read.

mod entries;
pub(crate) mod node;
mod read;
mod symbols;
mod update;
mod write;

pub use read::{declared_flags, has_entry_points, is_lowered, read, resource_symbols, target, validator_version};
pub use update::{adopt_target, dependency_words, retain_resources, set_dependencies, update_entries};
pub use write::write;

const ENTRY_POINTS: &str = "dx.entryPoints";
const RESOURCES: &str = "dx.resources";

/// The keys in an SRV's or a UAV's list of properties.
mod resource_tag {
    pub const ELEMENT_TYPE: u32 = 0;
    pub const STRIDE: u32 = 1;
    pub const FEEDBACK_KIND: u32 = 2;
    pub const ATOMIC_64: u32 = 3;
}
