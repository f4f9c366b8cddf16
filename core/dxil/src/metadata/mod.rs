//! DXIL's named metadata (`!dx.resources`, `!dx.entryPoints` and the versions), written and read.

pub(crate) mod node;
mod read;
mod symbols;
mod write;

pub use read::{is_lowered, read, validator_version};
pub use write::write;

/// The keys in an entry's list of properties.
mod entry_tag {
    pub const SHADER_FLAGS: u32 = 0;
    pub const NUM_THREADS: u32 = 4;
    pub const STAGE: u32 = 8;
    pub const WAVE_SIZE: u32 = 11;
    pub const WAVE_SIZE_RANGE: u32 = 23;
}

/// The keys in an SRV's or a UAV's list of properties.
mod resource_tag {
    pub const ELEMENT_TYPE: u32 = 0;
    pub const STRIDE: u32 = 1;
    pub const FEEDBACK_KIND: u32 = 2;
    pub const ATOMIC_64: u32 = 3;
}
