//! Writes a [`ShaderInfo`] as DXIL's named metadata.

use dixel_ir::{MdId, Module, TypeId};

use super::{ENTRY_POINTS, RESOURCES, entries, is_lowered, node, resource_tag, symbols};
use crate::signature::declared;
use crate::{ElementType, Resource, ResourceClass, ResourceKind, ShaderInfo, Stage, Version};

/// Adds the versions, `!dx.resources` with a global for each resource, and `!dx.entryPoints`.
///
/// A lowered module keeps the last two as they are.
pub fn write(module: &mut Module, info: &ShaderInfo) {
    let mut writer = Writer { module, info };
    writer.versions();
    if !is_lowered(writer.module) {
        let resources = writer.resources();
        writer.entry_points(resources);
        writer.module.remove_named_metadata(declared::NAME);
    }
}

struct Writer<'a> {
    module: &'a mut Module,
    info: &'a ShaderInfo,
}

impl Writer<'_> {
    fn set(&mut self, name: &str, nodes: Vec<MdId>) {
        *self.module.named_metadata_mut(name) = nodes;
    }

    fn numbers(&mut self, numbers: &[u32]) -> Vec<MdId> {
        node::numbers(self.module, numbers)
    }

    fn list(&mut self, items: &[MdId]) -> MdId {
        node::list(self.module, items)
    }

    fn number_list(&mut self, numbers: &[u32]) -> MdId {
        node::number_list(self.module, numbers)
    }

    fn version(&mut self, name: &str, version: Version) {
        let node = self.number_list(&[version.major, version.minor]);
        self.set(name, vec![node]);
    }

    fn versions(&mut self) {
        let target = self.info.target;
        if let Some(validator) = self.info.validator {
            self.version("dx.valver", validator);
        }
        let mut profile = vec![self.module.metadata.string(target.stage.profile_prefix())];
        profile.extend(self.numbers(&[target.shader_model.major, target.shader_model.minor]));
        let profile = self.list(&profile);
        self.set("dx.shaderModel", vec![profile]);
        self.version("dx.version", target.dxil);
    }

    fn resources(&mut self) -> MdId {
        let table = &self.info.resources;
        if table.all().is_empty() {
            return MdId::NULL;
        }
        let mut classes = Vec::new();
        for &class in ResourceClass::ALL {
            let records: Vec<MdId> = table.of_class(class).iter().map(|resource| self.resource(resource)).collect();
            classes.push(self.list(&records));
        }
        let node = self.list(&classes);
        self.set(RESOURCES, vec![node]);
        node
    }

    fn resource(&mut self, resource: &Resource) -> MdId {
        let (ty, binding) = (&resource.ty, resource.binding);
        let symbol = symbols::declare(self.module, resource, self.info.target.shader_model);
        let mut fields = self.numbers(&[resource.id]);
        fields.extend([self.module.metadata.value(symbol.into()), self.module.metadata.string(&resource.name)]);
        fields.extend(self.numbers(&[binding.space, binding.lower_bound, binding.size.encode()]));
        fields.extend(match ty.class {
            ResourceClass::CBuffer => self.numbers(&[ty.cbuffer_size]),
            ResourceClass::Sampler => self.numbers(&[ty.sampler.number()]),
            ResourceClass::Srv => self.numbers(&[ty.kind.number(), ty.sample_count]),
            ResourceClass::Uav => self.numbers(&[ty.kind.number()]),
        });
        if ty.is_uav() {
            let switches = [ty.is_globally_coherent, resource.has_counter(), ty.is_rov];
            fields.extend(switches.map(|switch| self.module.md_int(TypeId::I1, switch.into())));
        }
        fields.push(self.resource_properties(resource));
        let record = self.list(&fields);
        self.module.metadata.spans[record] = resource.span;
        record
    }

    fn resource_properties(&mut self, resource: &Resource) -> MdId {
        let ty = &resource.ty;
        let mut properties = match ty.kind {
            ResourceKind::StructuredBuffer => vec![resource_tag::STRIDE, ty.stride],
            kind if kind.is_typed() => vec![resource_tag::ELEMENT_TYPE, ty.element.number()],
            ResourceKind::TBuffer | ResourceKind::AccelerationStructure => {
                vec![
                    resource_tag::ELEMENT_TYPE,
                    if ty.kind == ResourceKind::TBuffer { ElementType::U32 } else { ElementType::I32 }.number(),
                ]
            }
            kind if kind.is_feedback() => vec![resource_tag::FEEDBACK_KIND, ty.feedback.number()],
            _ => Vec::new(),
        };
        if resource.has_64_bit_atomics {
            properties.extend([resource_tag::ATOMIC_64, 1]);
        }
        self.number_list(&properties)
    }

    /// A library's flags go to a first record that has no function.
    fn entry_points(&mut self, resources: MdId) {
        let (info, module) = (self.info, &mut *self.module);
        let mut records = Vec::new();
        if info.target.stage == Stage::Library {
            let flags = entries::flags_property(module, info.flags.combined);
            records.push([MdId::NULL, module.metadata.string(""), MdId::NULL, resources, node::list(module, &flags)]);
        }
        for entry in &info.entries {
            let (function, name) = (module.metadata.value(entry.function.into()), module.metadata.string(&entry.name));
            let signatures = entries::write_signatures(module, info, entry);
            records.push([function, name, signatures, resources, entries::write_properties(module, info, entry)]);
        }
        let records = records.iter().map(|fields| module.metadata.tuple(fields)).collect();
        self.set(ENTRY_POINTS, records);
    }
}
