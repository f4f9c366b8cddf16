//! The part RTS0.

use dixel_container::read::PlacedRootSignature;
use dixel_dxil::root_signature::names::DESCRIPTOR_FLAGS;
use dixel_dxil::root_signature::{DescriptorRange, Parameter, ParameterKind, Place, StaticSampler, VERSION_1_0};

use super::yaml::{Entry, Yaml, float, scalar};
use super::{Fields, numbers};

const HEADER: [&str; 5] =
    ["Version", "NumRootParameters", "RootParametersOffset", "NumStaticSamplers", "StaticSamplersOffset"];

/// In the order of their bits.
const ROOT_FLAGS: [&str; 12] = [
    "AllowInputAssemblerInputLayout",
    "DenyVertexShaderRootAccess",
    "DenyHullShaderRootAccess",
    "DenyDomainShaderRootAccess",
    "DenyGeometryShaderRootAccess",
    "DenyPixelShaderRootAccess",
    "AllowStreamOutput",
    "LocalRootSignature",
    "DenyAmplificationShaderRootAccess",
    "DenyMeshShaderRootAccess",
    "CBVSRVUAVHeapDirectlyIndexed",
    "SamplerHeapDirectlyIndexed",
];

/// `start` is where the part's data lies in the file.
pub(super) fn entries(placed: &PlacedRootSignature, data: Fields, start: usize) -> Vec<Entry> {
    let signature = &placed.signature;
    let stores_flags = signature.version > VERSION_1_0;
    let parameters = signature.parameters.iter().enumerate().map(|(index, Parameter { visibility, kind })| {
        let table = placed.bits(Place::Parameter(index)).map_or(0, |bits| bits.start as usize / 8 - start);
        let mut entries = numbers(["ParameterType", "ShaderVisibility"], [kind.number(), *visibility]);
        entries.push(details(kind, data.word(table + 4), stores_flags));
        Yaml::Map(entries)
    });
    let mut entries = data.words(0, HEADER);
    entries.push(("Parameters", Yaml::List(parameters.collect())));
    if !signature.samplers.is_empty() {
        entries.push(("Samplers", Yaml::List(signature.samplers.iter().map(sampler).collect())));
    }
    let set = ROOT_FLAGS.into_iter().zip(0..).filter(|(_, bit)| signature.flags >> bit & 1 == 1);
    entries.extend(set.map(|(name, _)| scalar(name, true)));
    entries
}

fn details(kind: &ParameterKind, ranges_offset: u32, stores_flags: bool) -> Entry {
    let with_flags = |mut entries: Vec<Entry>, flags: u32| {
        let set = DESCRIPTOR_FLAGS.iter().filter(|(mask, _)| stores_flags && flags & mask != 0);
        entries.extend(set.map(|(_, name)| scalar(name, true)));
        Yaml::Map(entries)
    };
    let range = |&DescriptorRange { class, count, register, space, flags, offset }| {
        let keys =
            ["RangeType", "NumDescriptors", "BaseShaderRegister", "RegisterSpace", "OffsetInDescriptorsFromTableStart"];
        with_flags(numbers(keys, [class.number(), count, register, space, offset]), flags)
    };
    match *kind {
        ParameterKind::Constants { register, space, count } => {
            let keys = ["Num32BitValues", "RegisterSpace", "ShaderRegister"];
            ("Constants", Yaml::Map(numbers(keys, [count, space, register])))
        }
        ParameterKind::Descriptor { register, space, flags, .. } => {
            ("Descriptor", with_flags(numbers(["RegisterSpace", "ShaderRegister"], [space, register]), flags))
        }
        ParameterKind::Table(ref ranges) => {
            let mut entries = numbers(["NumRanges", "RangesOffset"], [ranges.len() as u32, ranges_offset]);
            entries.push(("Ranges", Yaml::List(ranges.iter().map(range).collect())));
            ("Table", Yaml::Map(entries))
        }
    }
}

fn sampler(sampler: &StaticSampler) -> Yaml {
    const KEYS: &str = "Filter AddressU AddressV AddressW MipLODBias MaxAnisotropy ComparisonFunc BorderColor \
        MinLOD MaxLOD ShaderRegister RegisterSpace ShaderVisibility";
    let entry = |(key, word): (&'static str, u32)| {
        scalar(key, if key.contains("LOD") { float(f32::from_bits(word)) } else { word.to_string() })
    };
    Yaml::Map(KEYS.split(' ').zip(sampler.words()).map(entry).collect())
}
