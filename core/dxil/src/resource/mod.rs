//! Resources: their types and bindings, and the table that metadata, flags and containers are all made from.

mod binding;
mod handles;
mod kinds;
mod lowered;
mod table;
mod types;

pub use binding::{Binding, RangeSize};
pub use handles::{binding_of, creates_handle, handle_origins, is_handle_type};
pub use kinds::{ElementType, FeedbackKind, ResourceClass, ResourceKind, SamplerKind};
pub use lowered::Handles;
pub use table::{Counter, Resource, ResourceTable};
pub use types::{LayoutType, ResourceType, contained_type, creation_attribute};
