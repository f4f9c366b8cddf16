//! Facts about DXIL: operations, shader models, flags, resources and root signatures.

#[macro_use]
mod numbered_enum;

pub mod entry;
pub mod flags;
mod info;
pub mod metadata;
pub mod ops;
mod options;
mod requirements;
pub mod resource;
pub mod root_signature;
pub mod signature;
pub mod subobject;
mod target;

pub use entry::{Entry, StageState, WaveSize};
pub use flags::{FeatureFlags, ShaderFlags};
pub use info::ShaderInfo;
pub use options::ModuleOption;
pub use requirements::Requirements;
pub use resource::{
    Binding, Counter, ElementType, FeedbackKind, RangeSize, Resource, ResourceClass, ResourceKind, ResourceTable,
    ResourceType, SamplerKind,
};
pub use target::{Stage, Target, Version};

/// The address space of `groupshared` variables.
pub const GROUP_SHARED: u32 = 3;
