//! Reads DXIL's named metadata back into a [`ShaderInfo`], whichever compiler wrote it.

use dixel_ir::{Diagnostic, GlobalId, MdId, Module, Type};

use super::node::Node;
use super::{ENTRY_POINTS, RESOURCES, entries, resource_tag};
use crate::flags::ModuleFlags;
use crate::resource::creates_handle;
use crate::{
    Binding, Counter, ElementType, FeedbackKind, RangeSize, Resource, ResourceClass, ResourceKind, ResourceTable,
    ResourceType, SamplerKind, ShaderFlags, ShaderInfo, Stage, Target, Version,
};

/// Whether the module's entries are described in DXIL's own metadata.
pub fn has_entry_points(module: &Module) -> bool {
    module.metadata.named(ENTRY_POINTS).is_some()
}

/// Whether the module's metadata is all that is left to say which resources and entries it has.
pub fn is_lowered(module: &Module) -> bool {
    has_entry_points(module) && module.intrinsic_calls(creates_handle).is_empty()
}

/// What a lowered module declares, but for its root signatures.
pub fn read(module: &Module) -> Result<ShaderInfo, Diagnostic> {
    let target =
        target(module)?.ok_or_else(|| Diagnostic::error("the module is not DXIL: it has no !dx.shaderModel"))?;
    let entries =
        Node::named(module, ENTRY_POINTS).filter_map(|record| entries::read(record, target.stage).transpose());
    Ok(ShaderInfo {
        target,
        validator: validator_version(module)?,
        flags: ModuleFlags::declared(declared_flags(module)),
        entries: entries.collect::<Result<_, _>>()?,
        resources: ResourceTable::from_records(read_named(module, RESOURCES, resources)?.unwrap_or_default()),
        ..ShaderInfo::default()
    })
}

/// What `!dx.shaderModel` and `!dx.version` say.
pub fn target(module: &Module) -> Result<Option<Target>, Diagnostic> {
    let Some(target) = read_named(module, "dx.shaderModel", profile)? else { return Ok(None) };
    Ok(Some(Target { dxil: read_named(module, "dx.version", version)?.unwrap_or(target.dxil), ..target }))
}

/// The flags of the first record of `!dx.entryPoints`, which are the whole module's.
pub fn declared_flags(module: &Module) -> ShaderFlags {
    Node::named(module, ENTRY_POINTS).next().map(entries::read_flags).unwrap_or_default()
}

/// The globals that `!dx.resources` names, which the code need not use.
pub fn resource_symbols(module: &Module) -> impl Iterator<Item = GlobalId> {
    let records = Node::named(module, RESOURCES).flat_map(Node::items).flat_map(Node::items);
    records.filter_map(|record| record.at(1).value()?.as_global())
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

fn profile(node: Node) -> Option<Target> {
    Some(Target::new(
        Version::new(node.number_at(1)?, node.number_at(2)?),
        Stage::from_profile_prefix(node.text_at(0)?)?,
    ))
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
    let symbol = record.at(1).value().and_then(|value| value.as_global());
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
            components: symbol.and_then(|symbol| components(record.module, symbol)).unwrap_or(1),
            feedback: FeedbackKind::from_number(property(resource_tag::FEEDBACK_KIND))?,
            ..ResourceType::new(class, ResourceKind::from_number(detail)?)
        },
    };
    Some(Resource {
        id: record.number_at(0)?,
        symbol,
        span: record.span(),
        counter: if is_uav && record.number_at(8)? != 0 { Counter::Declared } else { Counter::Unused },
        has_64_bit_atomics: property(resource_tag::ATOMIC_64) != 0,
        ..Resource::new(record.text_at(2)?.to_owned(), ty, binding)
    })
}

/// Only the type of a typed resource's symbol, a struct or arrays of them, says how long its elements are.
fn components(module: &Module, symbol: GlobalId) -> Option<u32> {
    let mut ty = module[symbol].value_type;
    while let Type::Array { element, .. } = module.types[ty] {
        ty = element;
    }
    module.types.lanes(module.types.element(ty, 0)?)
}
