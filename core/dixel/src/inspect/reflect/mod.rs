//! A shader's interface as tables: its signatures, its resources, and what its buffers hold.

mod annotations;
mod cpp;
pub(crate) mod datum;
pub(crate) mod described;
mod tables;
pub(super) mod views;

use dixel_container::bitcode;
use dixel_container::read::{ModuleResource, SignatureRow, components, resource_records};
use dixel_dxil::{ResourceClass, ResourceKind, ShaderFlags, Stage};
use dixel_hlsl::layout::{Packing, ROW};
use dixel_ir::Module;
use rustc_hash::FxHashMap;

use self::annotations::Annotations;
use self::datum::{MOST_MEMBERS, Record, shortened};
use self::described::{Described, described};
use self::views::*;
use super::Container;
use crate::session::{Opened, Reports};
use crate::{Input, Options};

/// The runs of bytes that are drawn of one buffer, and of all.
const MOST_RUNS: usize = 1024;
const MOST_RUNS_IN_ALL: usize = 1 << 14;
/// The buffers of one name among which one is looked for.
const MOST_NAMESAKES: usize = 256;

/// The contents of each resource, where they are known.
type Records = Vec<Option<Record>>;

impl Container {
    /// The shader's signatures, resources and buffers.
    ///
    /// The members of buffers come from `source`, which is what Dixel compiled this container from, or else from
    /// what DXC wrote into the container.
    ///
    /// ```
    /// use dixel::{Flags, Input, Options, inspect::Container};
    ///
    /// let text = "cbuffer Fog { float2 range; float3 tint; }; float3 main() : SV_Target { return tint; }";
    /// let input = Input::hlsl("fog.hlsl", text, Flags::from_line("-T ps_6_0"));
    /// let container = Container::open(&dixel::compile_input(&input, &Options::default()).container.unwrap())?;
    /// let fog = &container.reflect(Some(&input)).buffers[0];
    /// assert_eq!((fog.size, fog.padding, fog.members[2].offset), (32, 12, 16));
    /// # Ok::<(), dixel::inspect::Error>(())
    /// ```
    pub fn reflect(&self, source: Option<&Input>) -> Reflection {
        let module = self.module();
        let resources: Vec<_> = module.iter().flat_map(|module| &module.resources).map(|(each, _)| each).collect();
        let mut reflection = Reflection {
            stage: self.contents.program.as_ref().map_or("", |program| program.stage_name()),
            threads: module.and_then(|module| module.threads.as_ref()).map(|(threads, _)| *threads),
            signatures: self.signatures(),
            resources: resources.iter().map(|resource| resource_view(resource)).collect(),
            ..Reflection::default()
        };
        if self.stage() == Some(Stage::Library) {
            reflection.notes.push("The signatures of a library's shaders are not listed.".to_owned());
        }
        if let Some(error) = self.contents.errors.first() {
            reflection.notes.push(format!("The container is damaged, so some of it may be missing: {error}."));
        } else if module.is_none() {
            let reason = self.contents.bitcode().err().unwrap_or_else(|| "the module is damaged".to_owned());
            reflection.notes.push(format!("Resources are not listed: {reason}."));
        }
        if resources.iter().any(|resource| packing_of(resource).is_some()) {
            let first_ir = source.and_then(first_ir).filter(|module| described(module).next().is_some());
            let records = first_ir.map(|module| described_records(&module, &resources));
            reflection.add_buffers(&resources, records.or_else(|| self.annotated_records(&resources)));
        }
        reflection
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        Stage::from_number(self.contents.program.as_ref()?.stage)
    }

    fn signatures(&self) -> Vec<Signature> {
        let third = if self.stage() == Some(Stage::Mesh) { "primitives" } else { "patch constants" };
        let kinds = [("inputs", false), ("outputs", true), (third, self.stage() != Some(Stage::Domain))];
        let mut signatures = Vec::new();
        for ((name, is_output), rows) in kinds.into_iter().zip(&self.contents.signatures) {
            let elements: Vec<_> = rows.iter().flatten().map(|row| element_view(row, is_output)).collect();
            signatures.extend((!elements.is_empty()).then_some(Signature { name, elements }));
        }
        signatures
    }

    /// DXC moves its annotations to STAT. With debug information they are in ILDB too, and before STAT in the shader.
    fn annotated_records(&self, resources: &[&ModuleResource]) -> Option<Records> {
        let flags = self.module()?.flags.as_ref().map(|(flags, _)| *flags).unwrap_or_default();
        [Some("STAT"), Some("ILDB"), None].into_iter().find_map(|part| {
            let view = bitcode::read(self.bitcode(part).ok()?).ok()?;
            let annotations = Annotations::of(&view, flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE))?;
            let (records, mut room) = (resource_records(&view), MOST_MEMBERS);
            let read = |(index, resource): (usize, &&ModuleResource)| {
                let (named, node) = records.get(index).filter(|(named, _)| named.registers == resource.registers)?;
                annotations.read(*node, &named.name, packing_of(resource)?, &mut room)
            };
            Some(resources.iter().enumerate().map(read).collect())
        })
    }
}

fn first_ir(source: &Input) -> Option<Module> {
    Some(Opened::new(source, &Options::default(), false, &mut Reports::default()).session?.module)
}

fn described_records(module: &Module, resources: &[&ModuleResource]) -> Records {
    let mut by_name = FxHashMap::<String, Vec<Described>>::default();
    described(module).for_each(|buffer| by_name.entry(shortened(buffer.name)).or_default().push(buffer));
    let mut room = MOST_MEMBERS;
    let read = |resource: &&ModuleResource| {
        let (packing, registers) = (packing_of(resource)?, resource.registers);
        // Several `cbuffer`s may have one name.
        let namesakes = by_name.get_mut(&resource.name)?;
        let is_at = |register| {
            move |buffer: &Described| {
                let has_size = resource.size.is_none_or(|size| size == buffer.size);
                has_size && buffer.register == register && (register == u32::MAX || buffer.space == registers.space)
            }
        };
        let find = |register| namesakes.iter().take(MOST_NAMESAKES).position(is_at(register));
        let position = find(registers.lower).or(find(u32::MAX)).or((namesakes.len() == 1).then_some(0))?;
        namesakes.remove(position).read(packing, &mut room)
    };
    resources.iter().map(read).collect()
}

impl Reflection {
    fn add_buffers(&mut self, resources: &[&ModuleResource], records: Option<Records>) {
        if records.is_none() {
            let note = "The container has no names or types for the members of its buffers. DXC keeps them in the STAT \
                part unless -Qstrip_reflect is given. Dixel writes none, and takes them from the HLSL.";
            self.notes.push(note.to_owned());
        }
        let (is_described, mut records) = (records.is_some(), records.unwrap_or_default().into_iter());
        let (mut struct_names, mut runs_left) = (cpp::Names::default(), MOST_RUNS_IN_ALL);
        for &resource in resources {
            let (record, Some(packing)) = (records.next().flatten(), packing_of(resource)) else { continue };
            let has_rows = packing == Packing::Rows;
            let size = resource.size.or(record.as_ref().map(|record| record.size)).unwrap_or(0);
            let size = if has_rows { size.checked_next_multiple_of(ROW as u32).unwrap_or(size) } else { size };
            let mut layout = BufferLayout { resource: resource_view(resource), has_rows, size, ..Default::default() };
            let Resource { name, kind, registers } = &layout.resource;
            let title = format!("{kind} {name} ({registers})");
            let is_like = |record: &Record| record.size <= size && size - record.size < if has_rows { 16 } else { 1 };
            if let Some(record) =
                record.filter(|record| size > 0 && is_like(record)).map(|record| Record { size, ..record })
            {
                tables::list_members(&record, "", 0, 0, &mut layout.members);
                layout.runs = tables::runs(&record, packing, runs_left.min(MOST_RUNS));
                runs_left = runs_left.saturating_sub(layout.runs.len());
                layout.padding = size.saturating_sub(record.used_bytes());
                layout.cpp = cpp::write(&struct_names.fresh(&record.name), &title, &record, packing);
            } else if is_described && size > 0 {
                self.notes.push(format!(
                    "The members of {title} are left out: their description is missing, does not fit its size, or is \
                     past the limit of {MOST_MEMBERS} members."
                ));
            }
            self.buffers.push(layout);
        }
    }
}

/// `None` for a resource that has no members.
fn packing_of(resource: &ModuleResource) -> Option<Packing> {
    match resource.kind? {
        ResourceKind::CBuffer | ResourceKind::TBuffer => Some(Packing::Rows),
        ResourceKind::StructuredBuffer => Some(Packing::Tight),
        _ => None,
    }
}

fn resource_view(resource: &ModuleResource) -> Resource {
    let kind = match resource.kind {
        Some(ResourceKind::CBuffer) => "cbuffer",
        Some(ResourceKind::TBuffer) => "tbuffer",
        Some(ResourceKind::RawBuffer) => "ByteAddressBuffer",
        Some(ResourceKind::AccelerationStructure) => "RaytracingAccelerationStructure",
        kind => kind.map_or("Unknown", ResourceKind::name),
    };
    let is_writable =
        resource.registers.class == ResourceClass::Uav && !resource.kind.is_some_and(ResourceKind::is_feedback);
    // A library leaves registers to whoever links it.
    let is_bound = resource.registers.lower != u32::MAX;
    Resource {
        name: resource.name.clone(),
        kind: format!("{}{kind}", if is_writable { "RW" } else { "" }),
        registers: if is_bound { resource.registers.to_string() } else { "no register yet".to_owned() },
    }
}

pub(super) fn element_view(row: &SignatureRow, is_output: bool) -> SignatureElement {
    let lanes = row.mask.count_ones();
    SignatureElement {
        semantic: row.semantic(),
        type_name: if lanes > 1 { format!("{}{lanes}", row.scalar_name()) } else { row.scalar_name().to_owned() },
        register: row.register,
        components: components(row.mask.into()),
        used: components(row.used(is_output).into()),
        system_value: row.system_value_name(),
        stream: row.stream,
        bits: row.bits.clone().into(),
    }
}
