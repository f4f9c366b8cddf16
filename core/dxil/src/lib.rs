//! Facts about DXIL: operations, shader models, flags, resources and root signatures.

#[macro_use]
mod numbered_enum;

mod entry;
pub mod flags;
mod info;
pub mod metadata;
pub mod ops;
pub mod resource;
pub mod root_signature;
mod target;

pub use entry::{Entry, WaveSize};
pub use flags::{FeatureFlags, ShaderFlags};
pub use info::ShaderInfo;
pub use resource::{
    Binding, Counter, ElementType, FeedbackKind, RangeSize, Resource, ResourceClass, ResourceKind, ResourceTable,
    ResourceType, SamplerKind,
};
pub use target::{Stage, Target, Version};
