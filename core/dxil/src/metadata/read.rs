//! Reads DXIL's named metadata back into a [`ShaderInfo`], whichever compiler wrote it.

use dixel_ir::{Diagnostic, MdId, Module};

use super::node::Node;
use super::{entry_tag, resource_tag};
use crate::flags::ModuleFlags;
use crate::resource::creates_handle;
use crate::{
    Binding, Counter, ElementType, Entry, FeedbackKind, RangeSize, Resource, ResourceClass, ResourceKind,
    ResourceTable, ResourceType, SamplerKind, ShaderFlags, ShaderInfo, Stage, Target, Version, WaveSize,
};

/// Whether the module's metadata is all that is left to say which resources and entries it has.
pub fn is_lowered(module: &Module) -> bool {
    module.metadata.named("dx.entryPoints").is_some() && module.intrinsic_calls(creates_handle).is_empty()
}

/// What a lowered module declares. Metadata has no root signatures and no counts of components.
pub fn read(module: &Module) -> Result<ShaderInfo, Diagnostic> {
    let target = read_named(module, "dx.shaderModel", target)?
        .ok_or_else(|| Diagnostic::error("the module is not DXIL: it has no !dx.shaderModel"))?;
    let target = Target { dxil: read_named(module, "dx.version", version)?.unwrap_or(target.dxil), ..target };
    let records = module.metadata.named("dx.entryPoints").unwrap_or_default().iter().map(|&id| Node { module, id });
    let flags =
        records.clone().filter_map(|record| module.md_as_u64(record.at(4).property(entry_tag::SHADER_FLAGS)?.id));
    Ok(ShaderInfo {
        target,
        validator: validator_version(module)?,
        flags: ModuleFlags::declared(flags.map(ShaderFlags::from_bits_retain).collect()),
        entries: records.filter_map(|record| entry(record, target.stage)).collect(),
        resources: ResourceTable::from_records(read_named(module, "dx.resources", resources)?.unwrap_or_default()),
        ..ShaderInfo::default()
    })
}

/// The version in `!dx.valver`, if there is one.
pub fn validator_version(module: &Module) -> Result<Option<Version>, Diagnostic> {
    read_named(module, "dx.valver", version)
}

fn read_named<T>(module: &Module, name: &str, parse: fn(Node) -> Option<T>) -> Result<Option<T>, Diagnostic> {
    let Some(&id) = module.metadata.named(name).and_then(<[MdId]>::first) else { return Ok(None) };
    parse(Node { module, id }).map(Some).ok_or_else(|| module.error_at(id, format!("!{name} is malformed")))
}

fn version(node: Node) -> Option<Version> {
    Some(Version::new(node.number_at(0)?, node.number_at(1)?))
}

fn target(node: Node) -> Option<Target> {
    Some(Target::new(
        Version::new(node.number_at(1)?, node.number_at(2)?),
        Stage::from_profile_prefix(node.text_at(0)?)?,
    ))
}

fn entry(record: Node, module_stage: Stage) -> Option<Entry> {
    let properties = record.at(4);
    let three = |node: Node| [0, 1, 2].map(|index| node.number_at(index).unwrap_or(0));
    let stage = properties.property(entry_tag::STAGE).and_then(Node::number).and_then(Stage::from_number);
    let wave_size = properties.property(entry_tag::WAVE_SIZE).or(properties.property(entry_tag::WAVE_SIZE_RANGE));
    Some(Entry {
        name: record.text_at(1)?.to_owned(),
        num_threads: properties.property(entry_tag::NUM_THREADS).map(three).unwrap_or_default(),
        wave_size: wave_size.map(three).map(|[min, max, preferred]| WaveSize { min, max, preferred }),
        ..Entry::new(record.module, record.at(0).function()?, stage.unwrap_or(module_stage))
    })
}

fn resources(node: Node) -> Option<Vec<Resource>> {
    let mut resources = Vec::new();
    for &class in ResourceClass::ALL {
        let records = node.at(class as usize);
        for &id in records.operands() {
            resources.push(resource(Node { id, ..records }, class)?);
        }
    }
    Some(resources)
}

fn resource(record: Node, class: ResourceClass) -> Option<Resource> {
    let size = RangeSize::decode(record.number_at(5)?);
    let binding = Binding { space: record.number_at(3)?, lower_bound: record.number_at(4)?, size };
    let is_uav = class == ResourceClass::Uav;
    let properties = record.at(if is_uav { 10 } else { 8 });
    let property = |tag| properties.property(tag).and_then(Node::number).unwrap_or(0);
    let detail = record.number_at(6)?;
    let ty = match class {
        ResourceClass::CBuffer => {
            ResourceType { cbuffer_size: detail, ..ResourceType::new(class, ResourceKind::CBuffer) }
        }
        ResourceClass::Sampler => ResourceType {
            sampler: SamplerKind::from_number(detail)?,
            ..ResourceType::new(class, ResourceKind::Sampler)
        },
        ResourceClass::Srv | ResourceClass::Uav => ResourceType {
            is_globally_coherent: is_uav && record.number_at(7)? != 0,
            is_rov: is_uav && record.number_at(9)? != 0,
            sample_count: if is_uav { 0 } else { record.number_at(7)? },
            stride: property(resource_tag::STRIDE),
            element: ElementType::from_number(property(resource_tag::ELEMENT_TYPE))?,
            feedback: FeedbackKind::from_number(property(resource_tag::FEEDBACK_KIND))?,
            ..ResourceType::new(class, ResourceKind::from_number(detail)?)
        },
    };
    Some(Resource {
        id: record.number_at(0)?,
        counter: if is_uav && record.number_at(8)? != 0 { Counter::Declared } else { Counter::Unused },
        has_64_bit_atomics: property(resource_tag::ATOMIC_64) != 0,
        ..Resource::new(record.text_at(2)?.to_owned(), ty, binding)
    })
}
