//! RTS0: a serialized root signature, versions 1.0 to 1.2.

use std::ops::Range;

use dixel_dxil::ResourceClass;
use dixel_dxil::root_signature::names::{
    self, ADDRESS_MODES, BORDER_COLORS, COMPARISONS, DESCRIPTOR_FLAGS, SAMPLER_FLAGS, VERSIONS, VISIBILITIES,
};
use dixel_dxil::root_signature::{
    DescriptorRange, Parameter, ParameterKind, Place, Registers, RootSignature, StaticSampler, VERSION_1_0,
    VERSION_1_1, VERSION_1_2,
};
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Result, Show, Spec, listed, named, set_flags, word};
use super::names::{counted, descriptor_type};
use crate::field::{Label, ReadError};

const VERSION: &Spec =
    &word("version", "1.1 adds flags to descriptors, and 1.2 to static samplers.").show(Show::Named(VERSIONS));
const HEADER: &[Spec; 4] = &[
    word("parameter count", "How many root parameters there are."),
    word("parameters offset", "Where they are listed, in bytes from the version."),
    word("static sampler count", "How many samplers the signature itself defines."),
    word("static samplers offset", "Where they start, in bytes from the version."),
];
const ROOT_FLAGS: &Label = &Label("flags", "What the pipeline may do, and which stages are shut out.");
const ROOT_FLAG_BITS: &[Label] = &[
    Label("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", "The pipeline may read vertex buffers through an input layout."),
    Label("DENY_VERTEX_SHADER_ROOT_ACCESS", "Vertex shaders see none of the bindings."),
    Label("DENY_HULL_SHADER_ROOT_ACCESS", "Hull shaders see none of the bindings."),
    Label("DENY_DOMAIN_SHADER_ROOT_ACCESS", "Domain shaders see none of the bindings."),
    Label("DENY_GEOMETRY_SHADER_ROOT_ACCESS", "Geometry shaders see none of the bindings."),
    Label("DENY_PIXEL_SHADER_ROOT_ACCESS", "Pixel shaders see none of the bindings."),
    Label("ALLOW_STREAM_OUTPUT", "The pipeline may write vertices to buffers."),
    Label("LOCAL_ROOT_SIGNATURE", "The signature is for a record of a ray-tracing shader table."),
    Label("DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", "Amplification shaders see none of the bindings."),
    Label("DENY_MESH_SHADER_ROOT_ACCESS", "Mesh shaders see none of the bindings."),
    Label("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", "Shaders may index ResourceDescriptorHeap."),
    Label("SAMPLER_HEAP_DIRECTLY_INDEXED", "Shaders may index SamplerDescriptorHeap."),
];

const PARAMETER_TYPES: &[&str] = &["descriptor table", "root constants", "root CBV", "root SRV", "root UAV"];
const VISIBILITY: Spec = word("visibility", "The stages that see it.").show(Show::Listed(VISIBILITIES));
const REGISTER: Spec = word("register", "The register that it binds.");
const SPACE: Spec = word("space", "The register space.");
const PARAMETER: &Label = &Label("parameter", "One slot that the application sets on a command list.");
const PARAMETER_FIELDS: &[Spec; 3] = &[
    word("type", "What the slot holds.").show(Show::Listed(PARAMETER_TYPES)),
    VISIBILITY,
    word("details offset", "Where its registers are given, in bytes from the version."),
];
const CONSTANTS: &Label = &Label("root constants", "Values in the root signature that a shader reads as a cbuffer.");
const CONSTANTS_FIELDS: &[Spec; 3] = &[REGISTER, SPACE, word("value count", "How many 32-bit values there are.")];
const DESCRIPTOR: &Label = &Label("root descriptor", "The address of a constant, raw or structured buffer.");
const DESCRIPTOR_FIELDS: &[Spec; 2] = &[REGISTER, SPACE];
const VOLATILITY: &Spec =
    &word("flags", "What may change while commands are recorded or run.").show(Show::Flags(DESCRIPTOR_FLAGS));
const TABLE: &Label = &Label("descriptor table", "A stretch of a descriptor heap, cut into ranges of registers.");
const TABLE_FIELDS: &[Spec; 2] = &[
    word("range count", "How many ranges the table has."),
    word("ranges offset", "Where they start, in bytes from the version."),
];
const RANGE: &Label = &Label("range", "Consecutive registers that consecutive descriptors bind.");
const RANGE_FIELDS: &[Spec; 4] = &[
    word("type", "The kind of descriptors.").show(Show::Lookup(descriptor_type)),
    word("descriptor count", "How many registers it binds.").show(Show::AllOnes("unbounded")),
    word("first register", "The register at which it starts."),
    SPACE,
];
const RANGE_OFFSET: &Spec = &word("offset in table", "Its first descriptor, from the table's start.")
    .show(Show::AllOnes("after the range before"));
const SAMPLER: &Label = &Label("static sampler", "A sampler that is fixed in the root signature.");
const SAMPLER_FIELDS: &[Spec; 13] = &[
    word("filter", "How texels are picked and combined.").show(Show::With(filter_name)),
    word("address u", "What a u outside 0 to 1 reads.").show(Show::Named(ADDRESS_MODES)),
    word("address v", "What a v outside 0 to 1 reads.").show(Show::Named(ADDRESS_MODES)),
    word("address w", "What a w outside 0 to 1 reads.").show(Show::Named(ADDRESS_MODES)),
    word("LOD bias", "What is added to the computed mip level.").show(Show::Float),
    word("most anisotropy", "The most samples that an anisotropic filter takes."),
    word("comparison", "How a comparison filter tests texels.").show(Show::Listed(COMPARISONS)),
    word("border color", "What the address mode BORDER reads.").show(Show::Listed(BORDER_COLORS)),
    word("lowest LOD", "The most detailed mip level that is read.").show(Show::Float),
    word("highest LOD", "The least detailed mip level that is read.").show(Show::Float),
    REGISTER,
    SPACE,
    VISIBILITY,
];
const SAMPLER_FLAGS_FIELD: &Spec = &word("flags", "Options that version 1.2 added.").show(Show::Flags(SAMPLER_FLAGS));

/// A root signature, and the bits of each of its elements.
#[derive(Clone, Debug, Default)]
pub struct PlacedRootSignature {
    pub signature: RootSignature,
    bits: FxHashMap<Place, Range<u64>>,
}

impl PlacedRootSignature {
    pub fn bits(&self, place: Place) -> Option<Range<u64>> {
        self.bits.get(&place).cloned()
    }

    pub fn summary(&self) -> String {
        let RootSignature { version, parameters, samplers, .. } = &self.signature;
        let (parameters, samplers) =
            (counted(parameters.len(), "parameter"), counted(samplers.len(), "static sampler"));
        format!("version {}, {parameters}, {samplers}", named(VERSIONS, *version))
    }
}

struct Reader {
    placed: PlacedRootSignature,
    /// How many more ranges the part has room for. Tables could otherwise all point at one long list.
    ranges_left: usize,
}

pub fn read(cursor: &mut Cursor) -> Result<PlacedRootSignature> {
    let mut reader = Reader { placed: PlacedRootSignature::default(), ranges_left: cursor.data().len() / 20 };
    let start = cursor.bit();
    let version = reader.place(cursor, Place::Version, |_, cursor| cursor.field(VERSION))?;
    if !(VERSION_1_0..=VERSION_1_2).contains(&version) {
        return Err(ReadError::new(start, format!("the root signature's version, {version}, is none of 1, 2 and 3")));
    }
    let [parameter_count, parameters_offset, sampler_count, samplers_offset] = cursor.fields(HEADER)?;
    let flags = reader.place(cursor, Place::Flags, |_, cursor| {
        cursor.group(ROOT_FLAGS, |cursor| cursor.flag_bits(ROOT_FLAG_BITS, 32), |&set| set_flags(ROOT_FLAG_BITS, set))
    })?;
    let always_places_samplers = sampler_count == 0 && samplers_offset != 0;
    reader.placed.signature =
        RootSignature { version, flags: flags as u32, always_places_samplers, ..RootSignature::default() };

    // The tree is built from the start of the file to its end, so whichever list lies first is read first.
    let samplers_first = samplers_offset < parameters_offset;
    if samplers_first {
        reader.samplers(cursor, sampler_count, samplers_offset)?;
    }
    reader.parameters(cursor, parameter_count, parameters_offset)?;
    if !samplers_first {
        reader.samplers(cursor, sampler_count, samplers_offset)?;
    }
    Ok(reader.placed)
}

impl Reader {
    fn place<T>(
        &mut self,
        cursor: &mut Cursor,
        place: Place,
        read: impl FnOnce(&mut Self, &mut Cursor) -> Result<T>,
    ) -> Result<T> {
        let start = cursor.bit();
        let element = read(self, cursor)?;
        self.placed.bits.insert(place, start..cursor.bit());
        Ok(element)
    }

    /// A field that only versions from `since` store.
    fn since(&self, since: u32, cursor: &mut Cursor, spec: &'static Spec) -> Result<Option<u32>> {
        (self.placed.signature.version >= since).then(|| cursor.field(spec)).transpose()
    }

    fn parameters(&mut self, cursor: &mut Cursor, count: u32, offset: u32) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        cursor.seek(offset, "parameters")?;
        cursor.require(count, 12, "parameters")?;
        let mut list = Vec::new();
        for index in 0..count as usize {
            let summary = |&[kind, visibility, _]: &[u32; 3]| {
                format!("{index}: {}, visible to {}", listed(PARAMETER_TYPES, kind), listed(VISIBILITIES, visibility))
            };
            let start = cursor.bit();
            let [kind, visibility, details] =
                cursor.group(PARAMETER, |cursor| cursor.fields(PARAMETER_FIELDS), summary)?;
            if kind as usize >= PARAMETER_TYPES.len() {
                return Err(ReadError::new(start, format!("root parameter {index} has the unknown type {kind}")));
            }
            list.push((details, index, kind));
            self.placed.signature.parameters.push(Parameter { visibility, kind: ParameterKind::Table(Vec::new()) });
        }
        list.sort_unstable();
        for (details, index, kind) in list {
            cursor.seek(details, "parameter's details")?;
            self.placed.signature.parameters[index].kind =
                self.place(cursor, Place::Parameter(index), |reader, cursor| reader.details(cursor, index, kind))?;
        }
        Ok(())
    }

    fn details(&mut self, cursor: &mut Cursor, index: usize, kind: u32) -> Result<ParameterKind> {
        let label = [TABLE, CONSTANTS].get(kind as usize).unwrap_or(&DESCRIPTOR);
        let read = |cursor: &mut Cursor| match kind {
            0 => self.table(cursor, index).map(ParameterKind::Table),
            1 => cursor.fields(CONSTANTS_FIELDS).map(|[register, space, count]| ParameterKind::Constants {
                register,
                space,
                count,
            }),
            _ => {
                let class = [ResourceClass::CBuffer, ResourceClass::Srv, ResourceClass::Uav][kind as usize - 2];
                let [register, space] = cursor.fields(DESCRIPTOR_FIELDS)?;
                let flags = self.since(VERSION_1_1, cursor, VOLATILITY)?.unwrap_or(names::DATA_VOLATILE);
                Ok(ParameterKind::Descriptor { class, register, space, flags })
            }
        };
        cursor.group(label, read, |kind| format!("parameter {index}: {}", details_summary(kind)))
    }

    fn table(&mut self, cursor: &mut Cursor, parameter: usize) -> Result<Vec<DescriptorRange>> {
        let [count, offset] = cursor.fields(TABLE_FIELDS)?;
        let left = self.ranges_left.checked_sub(count as usize);
        self.ranges_left =
            left.ok_or_else(|| cursor.error(format!("the root signature has no room for {count} more ranges")))?;
        if count > 0 {
            cursor.seek(offset, "descriptor ranges")?;
        }
        let range = |index| {
            self.place(cursor, Place::Range(parameter, index), |reader, cursor| {
                cursor.group(RANGE, |cursor| reader.range(cursor), |range| range.registers().to_string())
            })
        };
        (0..count as usize).map(range).collect()
    }

    fn range(&self, cursor: &mut Cursor) -> Result<DescriptorRange> {
        let start = cursor.bit();
        let [class, count, register, space] = cursor.fields(RANGE_FIELDS)?;
        let unknown = || ReadError::new(start, format!("a descriptor range has the unknown type {class}"));
        let class = ResourceClass::from_number(class).ok_or_else(unknown)?;
        let flags =
            self.since(VERSION_1_1, cursor, VOLATILITY)?.unwrap_or(DescriptorRange::flags_of_version_1_0(class));
        Ok(DescriptorRange { class, count, register, space, flags, offset: cursor.field(RANGE_OFFSET)? })
    }

    fn samplers(&mut self, cursor: &mut Cursor, count: u32, offset: u32) -> Result<()> {
        if count > 0 {
            cursor.seek(offset, "static samplers")?;
        }
        for index in 0..count as usize {
            let sampler = self.place(cursor, Place::Sampler(index), |reader, cursor| {
                let read = |cursor: &mut Cursor| {
                    let words = cursor.fields(SAMPLER_FIELDS)?;
                    Ok(StaticSampler::from_words(
                        words,
                        reader.since(VERSION_1_2, cursor, SAMPLER_FLAGS_FIELD)?.unwrap_or(0),
                    ))
                };
                cursor.group(SAMPLER, read, |sampler| {
                    Registers::single(ResourceClass::Sampler, sampler.space, sampler.register).to_string()
                })
            })?;
            self.placed.signature.samplers.push(sampler);
        }
        Ok(())
    }
}

fn details_summary(kind: &ParameterKind) -> String {
    match *kind {
        ParameterKind::Table(ref ranges) => counted(ranges.len(), "range"),
        ParameterKind::Constants { register, space, .. } => {
            Registers::single(ResourceClass::CBuffer, space, register).to_string()
        }
        ParameterKind::Descriptor { class, register, space, .. } => {
            Registers::single(class, space, register).to_string()
        }
    }
}

fn filter_name(number: u64) -> String {
    let (reduction, interpolation) = names::filter(number as u32).unwrap_or(("", "unknown"));
    format!("{reduction}{interpolation} ({number:#x})")
}
