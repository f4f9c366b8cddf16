//! Names for the numbers that several parts share.

use dixel_dxil::flags::FLAGS;
use dixel_dxil::root_signature::names;
use dixel_dxil::{ResourceClass, ResourceKind, Stage};

use crate::field::Label;

/// The stage of work graphs, which containers can have and Dixel's targets cannot.
pub const NODE_STAGE: u32 = 15;

pub const COMPONENT_TYPES: &[&str] =
    &["unknown", "uint", "int", "float", "uint16_t", "int16_t", "half", "uint64_t", "int64_t", "double"];

pub const YES_OR_NO: &[&str] = &["no", "yes"];

/// The bits of SFI0, from bit 0.
pub const FEATURES: &[Label] = &{
    let mut labels = [const { Label("Reserved", "Not in use") }; 33];
    let mut index = 0;
    while index < FLAGS.len() {
        if let Some(bit) = FLAGS[index].feature_bit {
            labels[bit as usize] = Label(FLAGS[index].name, FLAGS[index].description);
        }
        index += 1;
    }
    labels
};

pub fn stage(number: u32) -> &'static str {
    Stage::from_number(number).map_or(if number == NODE_STAGE { "node" } else { "unknown" }, Stage::name)
}

pub fn resource_kind(number: u32) -> &'static str {
    ResourceKind::from_number(number).map_or("unknown", ResourceKind::name)
}

pub fn descriptor_type(number: u32) -> &'static str {
    ResourceClass::from_number(number).map_or("unknown", names::descriptor_type)
}

/// A mask of vector components, as `xyw`.
pub fn components(mask: u64) -> String {
    let set = "xyzw".char_indices().filter(|(index, _)| mask >> index & 1 != 0).map(|(_, name)| name);
    if mask & 0xf == 0 { "none".to_owned() } else { set.collect() }
}

/// A count and its noun, as `1 part` or `6 parts`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
