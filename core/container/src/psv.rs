//! What the writer and the reader of the PSV0 part share: its sizes and its record of a resource.

use std::fmt;

use dixel_dxil::root_signature::{Need, Registers};
use dixel_dxil::{ResourceClass, ResourceKind, Version};

/// The size of the runtime info in each version of the part.
pub const INFO_SIZES: [u32; 5] = [24, 36, 48, 52, 56];
/// The size of a resource's record before version 2, and from it.
pub const RESOURCE_SIZES: [u32; 2] = [16, 24];

pub const TYPE_NAMES: &[&str] = &[
    "invalid",
    "sampler",
    "CBV",
    "typed SRV",
    "raw SRV",
    "structured SRV",
    "typed UAV",
    "raw UAV",
    "structured UAV",
    "structured UAV with counter",
];
const SAMPLER: u32 = 1;
const CBV: u32 = 2;
/// A typed view is followed by the raw and the structured one.
const TYPED_SRV: u32 = 3;
const TYPED_UAV: u32 = 6;
const COUNTED_UAV: u32 = 9;

/// The version of the part that a validator insists on. Version 0.0 stands for no validation, and gets LLVM's.
pub fn version_for(validator: Version) -> usize {
    match (validator.major, validator.minor) {
        (1, 0) => 0,
        (1, 1..=5) => 1,
        (1, 6..=7) => 2,
        (0, _) | (1, 8..=9) => 3,
        _ => 4,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    /// An index into [`TYPE_NAMES`].
    pub descriptor: u32,
    pub space: u32,
    pub lower: u32,
    pub upper: u32,
    /// The number of a [`ResourceKind`], stored from version 2.
    pub kind: Option<u32>,
    pub flags: u32,
}

impl Resource {
    pub fn new(Registers { class, space, lower, upper }: Registers, kind: ResourceKind, has_counter: bool) -> Self {
        let past_typed = match kind {
            ResourceKind::RawBuffer | ResourceKind::AccelerationStructure => 1,
            ResourceKind::StructuredBuffer => 2,
            _ => 0,
        };
        let descriptor = match class {
            ResourceClass::Sampler => SAMPLER,
            ResourceClass::CBuffer => CBV,
            ResourceClass::Srv => TYPED_SRV + past_typed,
            ResourceClass::Uav if has_counter && kind == ResourceKind::StructuredBuffer => COUNTED_UAV,
            ResourceClass::Uav => TYPED_UAV + past_typed,
        };
        Self { descriptor, space, lower, upper, kind: Some(kind.number()), flags: 0 }
    }

    /// What a root signature must bind. `None` if the type is not a known one.
    pub fn need(&self) -> Option<Need> {
        let class = match self.descriptor {
            SAMPLER => ResourceClass::Sampler,
            CBV => ResourceClass::CBuffer,
            TYPED_SRV..TYPED_UAV => ResourceClass::Srv,
            TYPED_UAV..=COUNTED_UAV => ResourceClass::Uav,
            _ => return None,
        };
        let registers = Registers { class, space: self.space, lower: self.lower, upper: self.upper };
        Some(Need { registers, needs_table: matches!(self.descriptor, TYPED_SRV | TYPED_UAV | COUNTED_UAV) })
    }

    pub fn type_name(&self) -> &'static str {
        TYPE_NAMES.get(self.descriptor as usize).unwrap_or(&"unknown type")
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.need() {
            Some(need) => write!(f, "{}: {}", need.registers, self.type_name()),
            None => f.write_str(self.type_name()),
        }
    }
}
