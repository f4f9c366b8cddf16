//! What a container's module says of itself in its metadata.

use std::ops::Range;

use dixel_dxil::root_signature::Registers;
use dixel_dxil::{Binding, RangeSize, ResourceClass, ResourceKind, ShaderFlags, Version};

use crate::bitcode::{Node, View};

const FLAGS_TAG: u32 = 0;
const THREADS_TAG: u32 = 4;
const STRIDE_TAG: u32 = 1;

/// A fact, and the bits in the file of the record that states it.
pub type Stated<T> = (T, Range<u64>);

#[derive(Clone, Debug)]
pub struct ModuleResource {
    /// Empty if the compiler moved it to the STAT part or stripped it.
    pub name: String,
    pub registers: Registers,
    pub kind: Option<ResourceKind>,
    pub has_counter: bool,
    /// The bytes in a constant buffer, or in an element of a structured one.
    pub size: Option<u32>,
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
            Some((list.property(tag)?, bits(list)))
        };
        let entries = view.named_nodes("dx.entryPoints").filter_map(|entry| Some((text(entry, 1)?, bits(entry))));
        Self {
            compiler: first("llvm.ident").and_then(|node| Some((text(node, 0)?, bits(node.operand(0)?)))),
            validator: first("dx.valver")
                .and_then(|node| Some((Version::new(node.word(0)?, node.word(1)?), bits(node)))),
            entries: entries.filter(|(name, _)| !name.is_empty()).collect(),
            flags: property(FLAGS_TAG)
                .and_then(|(flags, bits)| Some((ShaderFlags::from_bits_retain(flags.as_integer()? as u64), bits))),
            threads: property(THREADS_TAG)
                .and_then(|(node, _)| Some(([node.word(0)?, node.word(1)?, node.word(2)?], bits(node)))),
            resources: resource_records(view).into_iter().map(|(resource, record)| (resource, bits(record))).collect(),
        }
    }
}

/// Each resource of `!dx.resources`, with its record.
pub fn resource_records(view: &View) -> Vec<(ModuleResource, Node<'_>)> {
    let all = view.named_nodes("dx.resources").next();
    let lists = ResourceClass::ALL.iter().filter_map(|&class| Some((class, all?.operand(class as usize)?)));
    let records = lists.flat_map(|(class, list)| list.operands().map(move |record| (class, record)));
    records.filter_map(|(class, record)| Some((resource(class, record)?, record))).collect()
}

fn resource(class: ResourceClass, record: Node) -> Option<ModuleResource> {
    let binding =
        Binding { space: record.word(3)?, lower_bound: record.word(4)?, size: RangeSize::decode(record.word(5)?) };
    let kind = match class {
        ResourceClass::CBuffer => Some(ResourceKind::CBuffer),
        ResourceClass::Sampler => Some(ResourceKind::Sampler),
        ResourceClass::Srv | ResourceClass::Uav => record.word(6).and_then(ResourceKind::from_number),
    };
    let has_counter = class == ResourceClass::Uav && record.word(8).is_some_and(|flag| flag != 0);
    let size = match class {
        ResourceClass::CBuffer => record.word(6),
        _ => record.operand(if class == ResourceClass::Uav { 10 } else { 8 }).and_then(|list| list.number(STRIDE_TAG)),
    };
    Some(ModuleResource {
        name: text(record, 2).unwrap_or_default(),
        registers: Registers::of(class, binding),
        kind,
        has_counter,
        size,
    })
}

fn text(tuple: Node, position: usize) -> Option<String> {
    tuple.operand(position)?.as_text()
}
