//! What a container's module says of itself in its metadata.

use std::ops::Range;

use dixel_dxil::root_signature::Registers;
use dixel_dxil::{Binding, RangeSize, ResourceClass, ResourceKind, ShaderFlags, Version};

use super::cursor::printable;
use crate::bitcode::{Node, View};

const FLAGS_TAG: u32 = 0;
const THREADS_TAG: u32 = 4;
/// Many records can share one long string.
const NAME_BYTES: usize = 256;

/// A fact, and the bits in the file of the record that states it.
pub type Stated<T> = (T, Range<u64>);

#[derive(Clone, Debug)]
pub struct ModuleResource {
    /// Empty if the compiler moved it to the STAT part or stripped it.
    pub name: String,
    pub registers: Registers,
    pub kind: Option<ResourceKind>,
    pub has_counter: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ModuleFacts {
    pub compiler: Option<Stated<String>>,
    pub validator: Option<Stated<Version>>,
    pub entries: Vec<Stated<String>>,
    pub flags: Option<Stated<ShaderFlags>>,
    pub threads: Option<Stated<[u32; 3]>>,
    pub resources: Vec<Stated<ModuleResource>>,
}

impl ModuleFacts {
    /// `start` is the byte of the file at which the module's bitcode starts.
    pub fn of(view: &View, start: usize) -> Self {
        let bits = |node: Node| node.bits().start + start as u64 * 8..node.bits().end + start as u64 * 8;
        let first = |name| view.named_nodes(name).next();
        let property = |tag| {
            let list = first("dx.entryPoints")?.operand(4)?;
            let position = (0..list.operand_count()).step_by(2).find(|&position| word(list, position) == Some(tag))?;
            Some((list.operand(position + 1)?, bits(list)))
        };
        let lists = ResourceClass::ALL
            .iter()
            .filter_map(|&class| Some((class, first("dx.resources")?.operand(class as usize)?)));
        let records = lists.flat_map(|(class, list)| list.operands().map(move |record| (class, record)));
        let entries = view.named_nodes("dx.entryPoints").filter_map(|entry| Some((text(entry, 1)?, bits(entry))));
        Self {
            compiler: first("llvm.ident").and_then(|node| Some((text(node, 0)?, bits(node.operand(0)?)))),
            validator: first("dx.valver")
                .and_then(|node| Some((Version::new(word(node, 0)?, word(node, 1)?), bits(node)))),
            entries: entries.filter(|(name, _)| !name.is_empty()).collect(),
            flags: property(FLAGS_TAG)
                .and_then(|(flags, bits)| Some((ShaderFlags::from_bits_retain(flags.as_integer()? as u64), bits))),
            threads: property(THREADS_TAG)
                .and_then(|(node, _)| Some(([word(node, 0)?, word(node, 1)?, word(node, 2)?], bits(node)))),
            resources: records.filter_map(|(class, record)| Some((resource(class, record)?, bits(record)))).collect(),
        }
    }
}

fn resource(class: ResourceClass, record: Node) -> Option<ModuleResource> {
    let binding =
        Binding { space: word(record, 3)?, lower_bound: word(record, 4)?, size: RangeSize::decode(word(record, 5)?) };
    let kind = match class {
        ResourceClass::CBuffer => Some(ResourceKind::CBuffer),
        ResourceClass::Sampler => Some(ResourceKind::Sampler),
        ResourceClass::Srv | ResourceClass::Uav => word(record, 6).and_then(ResourceKind::from_number),
    };
    let has_counter = class == ResourceClass::Uav && word(record, 8).is_some_and(|flag| flag != 0);
    Some(ModuleResource {
        name: text(record, 2).unwrap_or_default(),
        registers: Registers::of(class, binding),
        kind,
        has_counter,
    })
}

fn word(tuple: Node, position: usize) -> Option<u32> {
    Some(tuple.operand(position)?.as_integer()? as u32)
}

fn text(tuple: Node, position: usize) -> Option<String> {
    let bytes = tuple.operand(position)?.as_bytes()?;
    Some(printable(&bytes[..bytes.len().min(NAME_BYTES)]))
}
