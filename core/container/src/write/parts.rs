//! The parts that describe a shader's code to the runtime.

use dixel_dxil::root_signature::Registers;
use dixel_dxil::{Entry, ResourceClass, ShaderInfo, Stage, Version, WaveSize};
use dixel_ir::Module;
use md5::{Digest, Md5};

use super::{Part, push_words};
use crate::psv::{self, INFO_SIZES, RESOURCE_SIZES};

/// No elements, and the offset at which they would start.
const EMPTY_SIGNATURE: [u8; 8] = [0, 0, 0, 0, 8, 0, 0, 0];
/// What the validator takes a module to be for if it does not say.
const UNSTATED_VALIDATOR: Version = Version::new(1, 0);
/// Version 4 belongs to shader models that Dixel does not target.
const NEWEST_PSV: usize = 3;
const PSV_ORDER: [ResourceClass; 4] =
    [ResourceClass::CBuffer, ResourceClass::Sampler, ResourceClass::Srv, ResourceClass::Uav];

/// Every part but the code itself, in LLVM's order.
pub fn describing(module: &Module, info: &ShaderInfo, bitcode: &[u8]) -> Vec<Part> {
    let entry = info.entries.first().filter(|_| info.target.stage != Stage::Library);
    let mut hash = u32::from(has_debug_info(module)).to_le_bytes().to_vec();
    hash.extend(Md5::digest(bitcode));
    let mut parts = vec![
        ("SFI0", info.flags.combined.features().0.to_le_bytes().to_vec()),
        ("HASH", hash),
        ("ISG1", EMPTY_SIGNATURE.to_vec()),
        ("OSG1", EMPTY_SIGNATURE.to_vec()),
    ];
    let root_signature = entry.and_then(|entry| info.root_signatures.of(entry.function));
    parts.extend(root_signature.map(|signature| ("RTS0", signature.serialize())));
    parts.push(("PSV0", pipeline_state(info, entry)));
    parts
}

pub fn has_debug_info(module: &Module) -> bool {
    module.metadata.named("llvm.dbg.cu").is_some_and(|units| !units.is_empty())
}

fn pipeline_state(info: &ShaderInfo, entry: Option<&Entry>) -> Vec<u8> {
    let version = psv::version_for(info.validator.unwrap_or(UNSTATED_VALIDATOR)).min(NEWEST_PSV);
    // The table starts with the empty string, and holds the entry's name from version 3.
    let mut strings = vec![0];
    let name = entry.filter(|_| version >= 3).map_or("", |entry| &entry.name);
    strings.extend(name.bytes().chain((!name.is_empty()).then_some(0)));
    strings.resize(strings.len().next_multiple_of(4), 0);

    let mut bytes = Vec::new();
    push_words(&mut bytes, &[INFO_SIZES[version]]);
    push_words(
        &mut bytes,
        &runtime_info(info.target.stage, entry, u32::from(!name.is_empty()))[..INFO_SIZES[version] as usize / 4],
    );
    push_resources(&mut bytes, info, RESOURCE_SIZES[usize::from(version >= 2)]);
    if version >= 1 {
        const SEMANTIC_INDICES: u32 = 0;
        push_words(&mut bytes, &[strings.len() as u32]);
        bytes.extend(strings);
        push_words(&mut bytes, &[SEMANTIC_INDICES]);
    }
    bytes
}

/// The words of the latest version that is written; each earlier one is a prefix. The zeros describe signatures.
fn runtime_info(stage: Stage, entry: Option<&Entry>, name_offset: u32) -> [u32; 13] {
    let [fewest_lanes, most_lanes] = match entry.and_then(|entry| entry.wave_size) {
        Some(WaveSize { min, max, .. }) => [min, max.max(min)],
        None => [0, u32::MAX],
    };
    let [x, y, z] = entry.filter(|_| stage.has_thread_groups()).map_or([0; 3], |entry| entry.num_threads);
    [0, 0, 0, 0, fewest_lanes, most_lanes, stage.number(), 0, 0, x, y, z, name_offset]
}

fn push_resources(bytes: &mut Vec<u8>, info: &ShaderInfo, record_size: u32) {
    let count = info.resources.all().len() as u32;
    push_words(bytes, &[count, record_size][..if count == 0 { 1 } else { 2 }]);
    for resource in PSV_ORDER.into_iter().flat_map(|class| info.resources.of_class(class)) {
        let (registers, kind) = (Registers::of(resource.ty.class, resource.binding), resource.ty.kind);
        let psv::Resource { descriptor, space, lower, upper, .. } =
            psv::Resource::new(registers, kind, resource.has_counter());
        let words = [descriptor, space, lower, upper, kind.number(), resource.has_64_bit_atomics.into()];
        push_words(bytes, &words[..record_size as usize / 4]);
    }
}
